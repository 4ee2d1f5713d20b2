# Apart from the command, since gridlaw::gtest examines an adapter too.
gridlaw_layer(doctor COLD .)
target_link_libraries(gridlaw_doctor PUBLIC gridlaw_harness)
