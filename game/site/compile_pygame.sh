#!/usr/bin/env bash
# Compile pygame-ce, with SDL inside it, into a wheel for Pyodide. Needs Debian 12 and micromamba.
# Usage: compile_pygame.sh WHEEL TOOLCHAIN_FOLDER PYODIDE_STDLIB_ZIP PYTHON
set -euo pipefail
wheel=$1 tools=$2 stdlib=$3 python=$4
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$tools" "$work"/{obj,apt/lists/partial} && cd "$work"

echo "    1/4 toolchain"
if [ ! -f "$tools/complete" ]; then
  rm -rf "$tools/em" "$tools/venv"
  micromamba create -q -y -p "$tools/em" -c conda-forge emscripten=4.0.9 python=3.14
  "$python" -m venv "$tools/venv"
  "$tools/venv/bin/pip" -q install cython==3.3.2 unearth
  touch "$tools/complete"
fi
ln -s "$tools/em" "$tools/venv" .

echo "    2/4 sources"
venv/bin/unearth --no-binary --download . pygame-ce==2.5.7 >/dev/null
# A private apt state, so that the system's own stays as it is.
# shellcheck disable=SC2016
apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Release: bookworm' | sort -u >apt/src.list
apt=(apt-get -qq -o APT::Sandbox::User="$(id -un)" -o Dir::Etc::SourceList=/dev/null
  -o Dir::Etc::SourceParts="$work/apt" -o Dir::State::Lists="$work/apt/lists" -o Dir::Cache="$work/apt")
"${apt[@]}" update
"${apt[@]}" source --download-only libsdl2 libsdl2-ttf libsdl2-image libsdl2-mixer freetype >/dev/null
sha256sum --check --quiet <<'SUMS'
86beb797cd73c141299a29b56f7df2b0543fbdc81d428022458329ff694aaa51  pygame_ce-2.5.7.tar.gz
b3f2c822151804125d08db94c65852f711c2e5df2145a59da120748dc32eb9c3  libsdl2_2.26.5+dfsg.orig.tar.gz
6ab05c624f6c7a5d2701e36d6b16079be8c6445fca29f6f0a85eb8e746b4b3d6  libsdl2-image_2.6.3+dfsg.orig.tar.gz
648d9545a92a4839b5edecc775d54608516bc8963d609a8d2193df94518ca072  libsdl2-mixer_2.6.2+dfsg.orig.tar.xz
89a5712f569ef3444b3388561eaa3cfa2ddfe2551c3146efac774a88c2e2e8af  libsdl2-ttf_2.20.1+dfsg.orig.tar.xz
7dedb6b9adf331559daea614a83b8de42a753e685ec8e1c4bdb4529eb880b0d1  freetype_2.12.1+dfsg.orig.tar.xz
SUMS
for archive in pygame_ce-*.tar.gz ./*dfsg.orig.tar.?z; do tar xf "$archive"; done
pg=pygame_ce-2.5.7 sdl=$(echo SDL2-*/) img=$(echo SDL2_image-*/) mix=$(echo SDL2_mixer-*/)
ttf=$(echo SDL2_ttf-*/) ft=$(echo freetype-*/)
export PATH=$tools/em/bin:$PATH

echo "    3/4 compiling"
# The native Python 3.14 headers serve once pyconfig.h holds the values that Pyodide was built with.
cp -r em/include/python3.14 include
python - "$stdlib" <<'PY'
import importlib, pathlib, re, sys
sys.path.append(sys.argv[1])
values = importlib.import_module("_sysconfigdata__emscripten_wasm32-emscripten").build_time_vars
header = pathlib.Path("include/pyconfig.h")
names = sorted(set(re.findall(r"#\s*(?:define|undef)\s+(\w+)", header.read_text())))
lines = [f"#define {n} {values[n]}" for n in names if isinstance(values.get(n), int) and values[n]]
header.write_text("\n".join(["#pragma once", "#define _GNU_SOURCE 1", *lines, ""]))
PY
for module in audio mixer sdl2 video; do
  venv/bin/cython -3 -I $pg/src_c/cython --module-name pygame._sdl2.$module \
    $pg/src_c/cython/pygame/_sdl2/$module.pyx -o cy_$module.c 2>cython.log
done
# The game's one font is TrueType, and the page plays its sounds, so no other font format and no Ogg is compiled.
sed -i -E '/tt_driver|autofit|psnames|raster1|sfnt|smooth/!d' "$ft"include/freetype/config/ftmodule.h
abi="-fPIC -fwasm-exceptions -sSUPPORT_LONGJMP=wasm"
compile() { # FLAGS FILE...: prints one line of emcc arguments for each file
  local flags=$1 file level && shift
  for file; do
    # A frame uses pygame itself, SDL's blitters and the glyphs' rasteriser. All the rest is made small.
    case $file in
      $pg/* | */SDL_blit* | */SDL_fillrect.c | */SDL_stretch.c | */SDL_string.c | */SDL_ttf.c | */smooth.c) level=-O3 ;;
      *) level=-Oz ;;
    esac
    echo "$level $abi -fwrapv-pointer -DNDEBUG -w -I$sdl/include -I$ft/include" \
      "-I$img -I$mix/include -I$ttf $flags -c $file -o obj/${file//\//_}.o"
  done
}
{
  compile "-DBUILD_STATIC=1 -Iinclude -I$pg/src_c -I$pg/src_c/include -DPG_MAJOR_VERSION=2 -DPG_MINOR_VERSION=5 \
-DPG_PATCH_VERSION=7 -DPG_VERSION_TAG='\"\"'" $pg/src_c/{base,bitmask,rotozoom,SDL_gfx/SDL_gfxPrimitives}.c cy_*.c
  compile "" "$sdl"src/{.,atomic,audio{,/emscripten,/dummy,/disk},cpuinfo,events,file,haptic{,/dummy},hidapi,libm}/*.c \
    "$sdl"src/{{joystick,power,locale,misc}{,/emscripten},render{,/software,/opengles2},sensor{,/dummy},stdlib}/*.c \
    "$sdl"src/{thread{,/generic},timer{,/unix},video{,/emscripten,/dummy,/yuv2rgb},loadso/dlopen,filesystem/emscripten}/*.c \
    "$ttf"SDL_ttf.c em/lib/emscripten-4.0.9/system/lib/html5/dom_pk_codes.c # key events need the last one
  compile "-DUSE_STBIMAGE -DLOAD_PNG -DLOAD_JPG -DLOAD_BMP -DSDL_IMAGE_SAVE_PNG=1 -DSDL_IMAGE_SAVE_JPG=1" "$img"IMG*.c
  compile "-DMUSIC_WAV -I$mix/src -I$mix/src/codecs" "$mix"src/{.,codecs}/*.c
  compile -DFT2_BUILD_LIBRARY "$ft"src/base/ft{system,init,debug,base,bbox,glyph,bitmap,stroke,synth,mm,bdf,type1}.c \
    "$ft"src/{cache/ftcache,gzip/ftgzip}.c \
    $(for d in autofit psnames raster sfnt smooth truetype; do echo "${ft}src/$d/$d.c"; done)
} >jobs
xargs -P"$(nproc)" -L1 sh -c 'emcc "$@" && echo' emcc <jobs | {
  done=0 total=$(wc -l <jobs)
  while read -r; do ((++done % 25)) || echo "        $done of $total files"; done
}

echo "    4/4 linking and packing"
mkdir -p wheel/$pg.dist-info && cp -r $pg/src_py wheel/pygame
rm -r wheel/pygame/{__pyinstaller,__briefcase}
# -O1 skips wasm-opt: conda-forge's binaryen is older than this emscripten expects.
emcc -O1 -g0 $abi -sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_PyInit_base obj/*.o -o wheel/pygame/base.cpython-314-wasm32-emscripten.so
cp $pg/PKG-INFO wheel/$pg.dist-info/METADATA
licenses=wheel/$pg.dist-info/licenses && mkdir $licenses
cp $pg/docs/LGPL.txt $pg/docs/licenses/LICENSE.{sdl2,sdl2_image,sdl2_mixer,sdl_gfx,freetype}.txt $licenses
cp "$ttf"LICENSE.txt $licenses/LICENSE.sdl2_ttf.txt
printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: %s\n' cp314-cp314-pyemscripten_2026_0_wasm32 >wheel/$pg.dist-info/WHEEL
(cd wheel && python -m zipfile -c "$wheel" pygame $pg.dist-info)
