#!/usr/bin/env bash
# debian.sh PROGRAMS OUTPUT: makes the Debian package of the host. DEBFULLNAME and DEBEMAIL name its maintainer.
set -euo pipefail
# shellcheck source=host/deploy/staging.sh
source "$(dirname "$0")/staging.sh"
root=$stage/debian/parlor-host
documents=$root/usr/share/doc/parlor-host
name=${DEBFULLNAME:-The Parlor authors}
# Debian sorts 1.0.0~beta before 1.0.0, as cargo does 1.0.0-beta.
version=${version/-/\~}

add_program parlor-host "$root/usr" vendor-completions
sed 's|/usr/local/bin/|/usr/bin/|' host/deploy/parlor-host.service | put "$root/lib/systemd/system/parlor-host.service"
put "$root/etc/parlor.toml" <host/deploy/parlor.toml
chmod 600 "$root/etc/parlor.toml"
put "$root/usr/share/lintian/overrides/parlor-host" <host/deploy/debian/lintian-overrides
put "$documents/examples/nginx.conf" <host/deploy/nginx.conf
cp --no-preserve=mode docs/*.{md,py,svg} "$documents"
cat host/deploy/debian/copyright LICENSE-MIT >"$documents/copyright"
host/deploy/licences.py parlor-host | gzip -9 --no-name >"$documents/CREDITS.txt.gz"
gzip -9 --no-name >"$documents/changelog.gz" <<END
parlor-host ($version) stable; urgency=medium

  * Parlor $version.

 -- $name <${DEBEMAIL:-}>  $(date --utc --rfc-email --date "@$SOURCE_DATE_EPOCH")
END

size=$(du -sk --apparent-size "$root" | cut -f1)
install -D -t "$root/DEBIAN" host/deploy/debian/{postinst,prerm,postrm}
echo /etc/parlor.toml >"$root/DEBIAN/conffiles"
(cd "$root" && find lib usr -type f | LC_ALL=C sort | xargs md5sum) >"$root/DEBIAN/md5sums"
# dpkg-shlibdeps runs only beside such a file.
echo 'Source: parlor-host' >"$stage/debian/control"
libraries=$(cd "$stage" && dpkg-shlibdeps -O "$root/usr/bin/parlor-host")
architecture=$(dpkg --print-architecture)
cat - host/deploy/debian/control >"$root/DEBIAN/control" <<END
Package: parlor-host
Version: $version
Architecture: $architecture
Maintainer: $name${DEBEMAIL:+ <$DEBEMAIL>}
Installed-Size: $size
Depends: ${libraries#shlibs:Depends=}, passwd
END

package=$output/parlor-host_${version}_$architecture.deb
dpkg-deb --root-owner-group -Zxz "-z${PARLOR_COMPRESSION:-6}" --build "$root" "$package" >/dev/null
echo "$package"
