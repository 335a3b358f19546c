- id: rocm-lint
  name: rocm-lint
  description: Finds ROCm mistakes in CMake files and package recipes
  entry: rocm-lint
  language: node
  files: '(^|/)(CMakeLists\.txt|CMake(User)?Presets\.json|package\.py|PKGBUILD|(recipe|meta|conda_build_config|variants)\.yaml|build\.sh|[^/]*\.(cmake|spec|scm|ebuild|eb|nix))$'
  # Files of one project share its evaluation.
  require_serial: true
