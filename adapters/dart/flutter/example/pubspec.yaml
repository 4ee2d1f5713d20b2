name: blocks
description: The model of a Flutter block puzzle that keeps the rules.
publish_to: none
environment:
  sdk: ^3.7.0
dependencies:
  flutter:
    sdk: flutter
  shared_preferences: any
