# Rules are named one by one, so that checking needs no download of package:lints.
analyzer:
  # Their imports need a build, so tests/dart_test.py analyses a built copy.
  exclude: [flutter/**]
  language:
    strict-casts: true
    strict-inference: true
    strict-raw-types: true
formatter:
  page_width: 100
linter:
  rules:
    - always_declare_return_types
    - annotate_overrides
    - avoid_dynamic_calls
    - await_only_futures
    - camel_case_types
    - constant_identifier_names
    - curly_braces_in_flow_control_structures
    - directives_ordering
    - exhaustive_cases
    - hash_and_equals
    - non_constant_identifier_names
    - prefer_final_fields
    - prefer_final_locals
    - prefer_is_empty
    - prefer_single_quotes
    - unawaited_futures
    - unnecessary_this
    - unrelated_type_equality_checks
    - use_rethrow_when_possible
