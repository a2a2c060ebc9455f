#!/bin/sh
# Fails if parlor-host depends on a window, gamepad or audio library, on any system.
set -eu
cd "$(dirname "$0")/.."

WINDOWS='accesskit|eframe|egui|epaint|gilrs|glow|glutin|raw-window-handle|rfd|wayland|wgpu|winit|x11|x11rb|xkbcommon'
AUDIO='alsa|coreaudio|cpal|rodio'

crates=$(cargo tree --locked --package parlor-host --edges normal,build --target all --prefix none)
if printf '%s\n' "$crates" | sort -u | grep -E "^($WINDOWS|$AUDIO)[-_ ]" >&2; then
    echo "parlor-host must not depend on these. \`cargo tree --package parlor-host --invert NAME\` shows why it does" >&2
    exit 1
fi
