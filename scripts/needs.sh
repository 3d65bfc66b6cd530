# shellcheck shell=bash
# Sourced by the other scripts, to install what is missing with the system's
# package manager and to build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

if ! command -v go >/dev/null; then
	echo "fxdemo needs Go 1.26 or later on the PATH: see https://go.dev/dl" >&2
	exit 1
fi

PATH=$PATH:/usr/sbin # where Debian has mosquitto

# Each line is a need, then its package for apt, dnf, pacman and brew.
packages='
cc             gcc,libc6-dev                 gcc                  gcc              -
pkg-config     pkg-config                    pkgconf-pkg-config   pkgconf          pkgconf
sdl2           libsdl2-dev                   SDL2-devel           sdl2-compat      sdl2
Xvfb           xvfb                          xorg-x11-server-Xvfb xorg-server-xvfb -
xdotool        xdotool                       xdotool              xdotool          xdotool
xrandr         x11-xserver-utils             xrandr               xorg-xrandr      -
xprop          x11-utils                     xprop                xorg-xprop       -
setxkbmap      x11-xkb-utils                 setxkbmap            xorg-setxkbmap   -
openbox        openbox                       openbox              openbox          -
ffmpeg         ffmpeg                        ffmpeg-free          ffmpeg           ffmpeg
vips           libvips-tools                 vips-tools           libvips          vips
pdftoppm       poppler-utils                 poppler-utils        poppler          poppler
cjpeg          libjpeg-turbo-progs           libjpeg-turbo-utils  libjpeg-turbo    jpeg-turbo
exiftool       libimage-exiftool-perl        perl-Image-ExifTool  perl-image-exiftool exiftool
xset           x11-xserver-utils             xset                 xorg-xset        -
fonts          fonts-noto-core,fonts-noto-cjk,fonts-noto-color-emoji google-noto-fonts-all,google-noto-sans-cjk-fonts,google-noto-color-emoji-fonts noto-fonts,noto-fonts-cjk,noto-fonts-emoji -
curl           curl                          curl                 curl             curl
qemu-aarch64   qemu-user                     qemu-user            qemu-user        -
qemu-aarch64-static qemu-user-static         qemu-user-static     qemu-user-static -
mmdebstrap     mmdebstrap                    -                    -                -
cross-cc       gcc-aarch64-linux-gnu,libc6-dev-arm64-cross -      -                -
mingw          gcc-mingw-w64-x86-64-win32    mingw64-gcc          mingw-w64-gcc    mingw-w64
wine           wine,wine64                   wine                 wine             -
rsvg-convert   librsvg2-bin                  librsvg2-tools       librsvg          librsvg
icotool        icoutils                      icoutils             icoutils         icoutils
unzip          unzip                         unzip                unzip            unzip
zip            zip                           zip                  zip              zip
weston         weston                        weston               weston           -
opengl         libgl1,libegl1,libgles2,libgl1-mesa-dri mesa-libGL,mesa-libEGL,libglvnd-gles,mesa-dri-drivers mesa -
opengl-dev     libegl-dev,libgl-dev          libglvnd-devel       libglvnd         -
npm            npm                           nodejs-npm           npm              node
zsh            zsh                           zsh                  zsh              zsh
bash-completion bash-completion              bash-completion      bash-completion  -
fish           fish                          fish                 fish             fish
mosquitto      mosquitto                     mosquitto            mosquitto        mosquitto
mosquitto_pub  mosquitto-clients             mosquitto            mosquitto        mosquitto
pulseaudio     pulseaudio,pulseaudio-utils   pulseaudio,pulseaudio-utils pulseaudio pulseaudio
chromium       chromium                      chromium             chromium         -
zbarimg        zbar-tools                    zbar                 zbar             zbar
melt           melt                          mlt                  mlt              mlt
montage        imagemagick,fonts-dejavu-core ImageMagick          imagemagick      imagemagick
dpkg-deb       dpkg                          dpkg                 dpkg             dpkg
dpkg-shlibdeps dpkg-dev                      dpkg-dev             dpkg             dpkg
'

have() {
	case $1 in
	sdl2) pkg-config --exists sdl2 2>/dev/null ;;
	cc) echo '#include <stdlib.h>' | "$(go env CC)" -E - >/dev/null 2>&1 ;;
	bash-completion) [ -e /usr/share/bash-completion/bash_completion ] ;;
	cross-cc) echo '#include <gnu/stubs-lp64.h>' | aarch64-linux-gnu-gcc -E - >/dev/null 2>&1 ;;
	mingw) command -v x86_64-w64-mingw32-gcc >/dev/null ;;
	opengl) [ "$(find /usr/lib* -maxdepth 3 \( -name swrast_dri.so -o -name libEGL.so.1 -o -name libGLESv2.so.2 -o -name libGL.so.1 \) | wc -l)" -ge 4 ] ;;
	opengl-dev) pkg-config --exists egl gl 2>/dev/null ;;
	fonts) [ "$(find /usr/share/fonts -name 'NotoSansDevanagari*' -print -quit 2>/dev/null)" ] &&
		[ "$(find /usr/share/fonts -name 'NotoSansCJK*' -print -quit)" ] && [ "$(find /usr/share/fonts -name 'Noto*ColorEmoji*' -print -quit)" ] ;;
	*) command -v "$1" >/dev/null ;;
	esac
}

# need NAME... installs a C toolchain and the needs named, if they are missing.
need() {
	local missing=() name manager column=2 wanted=() sudo=()
	for name in cc pkg-config "$@"; do
		have "$name" || missing+=("$name")
	done
	[ ${#missing[@]} -gt 0 ] || return 0

	for manager in apt-get dnf pacman brew none; do
		command -v "$manager" >/dev/null && break
		column=$((column + 1))
	done
	for name in "${missing[@]}"; do
		name=$(awk -v need="$name" -v column=$column '$1 == need { print $column }' <<<"$packages")
		if [ "${name:--}" = - ]; then
			echo "Please install these, then run this again: ${missing[*]}" >&2
			exit 1
		fi
		# shellcheck disable=SC2206 # package names are single words
		wanted+=(${name//,/ })
	done

	echo "Installing with $manager: ${wanted[*]}" >&2
	[ "$(id -u)" = 0 ] || sudo=(sudo)
	case $manager in
	apt-get)
		# One broken source should not stop the install from being tried.
		"${sudo[@]}" apt-get update -qq || true
		"${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${wanted[@]}" >/dev/null
		;;
	dnf) "${sudo[@]}" dnf install -y "${wanted[@]}" ;;
	pacman) "${sudo[@]}" pacman -S --needed --noconfirm "${wanted[@]}" ;;
	brew) brew install "${wanted[@]}" ;;
	esac >&2
}

# build makes bin/fxdemo.
build() {
	[ -e "$root/bin/fxdemo" ] || echo "Building. The first time, the SDL bindings take a minute or two." >&2
	CGO_ENABLED=1 go build -C "$root" -o bin/fxdemo ./cmd/fxdemo
}

# for_windows COMMAND... runs one with Go set to build for Windows, where the bindings' own SDL is linked in.
for_windows() {
	GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=x86_64-w64-mingw32-gcc GOFLAGS="$(go env GOFLAGS) -tags=static -trimpath" "$@"
}

# start_xvfb WxH [ARGS...] starts a display that lasts as long as the script.
start_xvfb() {
	local number
	exec 3< <(exec Xvfb -displayfd 1 -screen 0 "$1x24" -noreset -nolisten tcp "${@:2}" 2>/dev/null)
	xvfb=$!
	trap 'kill "$xvfb"' EXIT
	read -r number <&3
	export DISPLAY=:$number SDL_VIDEODRIVER=x11
}
