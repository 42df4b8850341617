#!/bin/sh
# Runs $CHROMIUM without the pop-ups of its address bar. The whole browser loads those for every window, which
# costs more than the game's own page. Chromium heeds only one --disable-features, so they join Playwright's.
for argument; do
	shift
	case $argument in
	--disable-features=*) argument=$argument,WebUIOmniboxPopup,WebUIOmniboxAimPopup ;;
	esac
	set -- "$@" "$argument"
done
exec "$CHROMIUM" "$@"
