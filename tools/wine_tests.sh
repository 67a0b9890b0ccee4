#!/usr/bin/env bash
# Builds the Windows folder and, under Wine, checks it and runs the tests on its Python.
# usage: tools/wine_tests.sh WORK_FOLDER [pytest's arguments]
# For Debian 12 on x86-64, in the active environment of the tests, with micromamba, uv and the packages chromium,
# wine, wine64 and binutils-mingw-w64-x86-64.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
work=$(realpath -m "$1")
shift
place="$work/Moje výuka č. 1" # a path as users have them
mkdir -p "$place"

[ -f "$work/statreport.zip" ] || python3 "$root/tools/windows_folder.py" "$work/statreport.zip"
[ -d "$place/statreport" ] || python3 -m zipfile -e "$work/statreport.zip" "$place"

# Wine's own C runtime lacks functions that NumPy calls, so the one in the folder is preferred.
export WINEPREFIX="$work/wine" WINEDEBUG=-all LC_ALL=C.UTF-8 WINEDLLOVERRIDES="ucrtbase=n,b;mscoree=;mshtml=;winedbg.exe="
unset PYTHONPATH
if [ ! -d "$WINEPREFIX" ]; then
  wine winecfg -v win10
  # Libraries written in Rust take random bytes from a DLL that Wine 8 doesn't have. An older function does the same.
  printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$work/random.def"
  x86_64-w64-mingw32-as /dev/null -o "$work/empty.o"
  x86_64-w64-mingw32-ld --shared -e 0 "$work/empty.o" "$work/random.def" \
    -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
fi
trap 'wineserver -k' EXIT

python3 "$root/tools/wine_page.py" "$place"

uv pip install -q --target "$work/testing" --python-version 3.11 --python-platform x86_64-pc-windows-msvc \
  --only-binary :all: babel openpyxl pdfplumber psutil pytest python-docx
cd "$root"
PYTHONPATH=tools python3 -c 'import build_hook; build_hook.compile_catalogues()'
# Python under Wine needs pipes, not files or a terminal, as its streams.
: | PYTHONPATH="$(winepath -w "$root");$(winepath -w "$work/testing")" \
  wine "$place/statreport/python/python.exe" -m pytest -p no:cacheprovider "$@" 2>&1 | cat
