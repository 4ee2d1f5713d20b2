#!/bin/bash
# Run from the root of the source. Puts each fuzzer in $OUT, with its seeds and dictionary.
set -euo pipefail
build=${WORK:-build}/clusterfuzzlite

# The system's libraries were built for libstdc++, and $CXXFLAGS may choose libc++.
# shellcheck disable=SC2016  # $ORIGIN is for the loader.
cmake -S . -B "$build" -G Ninja -DBUILD_TESTING=OFF -DCMAKE_BUILD_TYPE=None \
  "-DCMAKE_CXX_COMPILER=$CXX" "-DCMAKE_CXX_FLAGS=$CXXFLAGS -stdlib=libstdc++" \
  "-DGRIDLAW_FUZZING_ENGINE=$LIB_FUZZING_ENGINE" \
  -DCMAKE_EXE_LINKER_FLAGS=-Wl,--as-needed,--disable-new-dtags -DCMAKE_BUILD_RPATH='$ORIGIN/lib'
cmake --build "$build" --target fuzz-targets --parallel "$(nproc)"

mkdir -p "$OUT/lib"
for fuzzer in "$build"/libexec/gridlaw/fuzz-*; do
  name=${fuzzer##*/fuzz-}
  cp "$fuzzer" "$OUT/"
  # The fuzzers are run in an image that has none of our packages.
  ldd "$fuzzer" | awk '/=>/ && !/lib(c|m|resolv)\.so/ { print $3 }' | xargs -r cp -t "$OUT/lib"
  cmake -E chdir "corpus/fuzz/$name" cmake -E tar cf "$OUT/fuzz-${name}_seed_corpus.zip" --format=zip .
  if [[ -f corpus/fuzz/$name.dict ]]; then cp "corpus/fuzz/$name.dict" "$OUT/fuzz-$name.dict"; fi
done
printf '[libfuzzer]\ndetect_leaks = 0\n' >"$OUT/fuzz-games.options"
