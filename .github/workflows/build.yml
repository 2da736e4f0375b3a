name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    name: The tool and the C library for ${{ matrix.runtime }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        # `runtime` is .NET's name for the platform. The oldest Ubuntu asks least of a player's glibc.
        include:
          - { runtime: linux-x64, runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runtime: linux-arm64, runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runtime: win-x64, runner: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
          - { runtime: osx-arm64, runner: macos-latest, target: aarch64-apple-darwin }
          - { runtime: osx-x64, runner: macos-latest, target: x86_64-apple-darwin }
    env:
      CARGO_BUILD_TARGET: ${{ matrix.target }}
      BUILT: target/${{ matrix.target }}
      PACKAGE: navbake-${{ matrix.runtime }}
    steps:
      - name: Keep line endings as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target "$CARGO_BUILD_TARGET"
          rustup default stable
      - name: Build the tool and the whole library
        run: |
          cargo build --locked --release -p navbake-cli
          cargo build --locked --release -p navbake-capi
          crates/capi/pack "$BUILT/release" "$PACKAGE"
          mkdir "$PACKAGE/bin"
          cp "$BUILT/release/navbake${{ matrix.suffix }}" "$PACKAGE/bin"
      - name: Build the library that only queries
        env:
          CARGO_PROFILE_SMALL_OPT_LEVEL: 3
        run: |
          cargo rustc --locked --profile small -p navbake-capi --no-default-features --lib --crate-type cdylib
          crates/capi/pack "$BUILT/small" "$PACKAGE/query-only"
      - name: Bake the demo
        if: matrix.runtime != 'osx-x64'
        run: '"$PACKAGE/bin/navbake" demo'
      - name: Make an archive, which keeps the tool executable
        run: tar -czf "$PACKAGE.tar.gz" "$PACKAGE"
      - uses: actions/upload-artifact@v4
        with:
          name: navbake-${{ matrix.runtime }}
          path: navbake-${{ matrix.runtime }}.tar.gz
          if-no-files-found: error

  csharp:
    name: The NuGet and Unity packages
    needs: native
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - uses: actions/download-artifact@v4
        with:
          pattern: navbake-*
          merge-multiple: true
      - name: Pack them with every platform's library
        run: |
          for archive in navbake-*.tar.gz; do tar -xzf "$archive"; done
          bindings/csharp/pack packages \
            linux-x64=navbake-linux-x64/lib/libnavbake_capi.so \
            linux-arm64=navbake-linux-arm64/lib/libnavbake_capi.so \
            win-x64=navbake-win-x64/lib/navbake_capi.dll \
            osx-arm64=navbake-osx-arm64/lib/libnavbake_capi.dylib \
            osx-x64=navbake-osx-x64/lib/libnavbake_capi.dylib
      - uses: actions/upload-artifact@v4
        with:
          name: csharp-packages
          path: packages
          if-no-files-found: error
