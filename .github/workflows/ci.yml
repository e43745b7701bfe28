# These jobs have never been run. docs/building.md says what has.
name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test

  downloads:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: scripts/make-downloads
      - run: scripts/test-windows build-windows/wingbeat.exe build-downloads/*-linux-x64/wingbeat
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: |
            build-downloads/*.zip
            build-downloads/*.tar.gz

  vcpkg:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    env:
      VCPKG_ROOT: ${{ github.workspace }}/build-vcpkg-tool
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: microsoft/vcpkg
          path: build-vcpkg-tool
          fetch-depth: 0 # The baseline is an earlier commit.
      - if: runner.os == 'Windows'
        uses: ilammy/msvc-dev-cmd@v1
      - if: runner.os == 'Windows'
        name: Install lavapipe
        # An elevated process ignores VK_DRIVER_FILES, so the driver goes in the registry.
        shell: pwsh
        run: |
          C:\msys64\usr\bin\bash -lc 'pacman -Sy --noconfirm mingw-w64-ucrt-x86_64-mesa mingw-w64-ucrt-x86_64-vulkan-loader'
          $driver = (Get-ChildItem C:\msys64\ucrt64 -Recurse -Filter lvp_icd*.json)[0].FullName
          reg add HKLM\SOFTWARE\Khronos\Vulkan\Drivers /v $driver /t REG_DWORD /d 0 /f
      - if: runner.os == 'macOS'
        run: brew install molten-vk ninja vulkan-loader
      - run: cmake --preset vcpkg
      - run: cmake --build --preset vcpkg --target wingbeat
      - if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $env:PATH = "C:\msys64\ucrt64\bin;$env:PATH"
          cmake -D WINGBEAT=build-vcpkg/wingbeat.exe -D SCRATCH=build-vcpkg/bakes -P tests/cli/examples.cmake
      - if: runner.os == 'macOS'
        run: |
          DYLD_FALLBACK_LIBRARY_PATH="$(brew --prefix)/lib" \
            cmake -D WINGBEAT=build-vcpkg/wingbeat -D SCRATCH=build-vcpkg/bakes -P tests/cli/examples.cmake
