### Model-translated from the English into German. No native speaker has checked it.

hosting-address-copied = Die Adresse ist kopiert. Sie öffnet sich in jedem Browser
hosting-addresses = Adressen zum Weitergeben
hosting-also = Auch hier hosten
hosting-ban-help = Zum Sperren nimm die Admin-Befehle von parlor-host mit --server { $address }
hosting-copy = { $link } kopieren
hosting-for-computer = Nur dieser Computer
hosting-for-friends = Für Freunde hosten
hosting-for-internet = Für das Internet
hosting-for-network = Nur dieses Netzwerk
hosting-go-play = Spielen
hosting-guests = In deinen Räumen: { $names }
hosting-help = Freunde in deinem Netzwerk verbinden sich mit diesem Computer. Sie brauchen nur einen Browser.
hosting-name = Parlor von { $nick }
hosting-no-guests = Erstelle einen Raum und verschicke seine Einladung, oder gib eine Adresse weiter.
hosting-no-network = Dieser Computer ist in keinem Netzwerk.
hosting-on = Du hostest
hosting-on-address = auf { $address }
hosting-on-port = auf Port
hosting-paused = In diesem Netzwerk pausiert das Hosten. In dem, in dem du es gestartet hast, geht es von selbst weiter.
hosting-paused-notice = Das Hosten pausiert, weil du es nicht in diesem Netzwerk gestartet hast. Unter „Hosten“ kannst du es hier starten
hosting-port = Port
hosting-start = Hosten starten
hosting-starting = Startet…
hosting-stop = Nicht mehr hosten

install-choose = Datei wählen…
install-done = { $game } ist auf diesem Computer installiert
install-drop = Zieh eine .wasm-Datei auf dieses Fenster
install-failed = { $file } lässt sich nicht installieren: { $cause }
install-file = Parlor-Spiel
install-help = Spiele laufen abgeschottet von deinen Dateien und dem Netz.
install-own-host-only = Das Spiel ist für deinen eigenen Host. Dem Host, den du besuchst, kann nur sein Admin eines hinzufügen
install-title = Mehr Spiele
install-too-large = ein Spiel darf höchstens { $size } MiB groß sein
install-waiting = Wird installiert…

internet = Freunde im Internet
internet-address = Öffentliche Adresse
internet-address-help = Führt ein Name, dein Router oder ein eigener Tunnel zu Port { $port } hier, gib seine Adresse an. Einladungen und Replay-Links verwenden sie dann.
internet-address-save = Öffentliche Adresse speichern
internet-address-title = Deine öffentliche Adresse
internet-few-seconds = Das dauert ein paar Sekunden.
internet-other-ways = Andere Wege
internet-way-forward = Leite in den Einstellungen deines Routers den TCP-Port { $port } an diesen Computer weiter und gib unten seine öffentliche Adresse an.
internet-way-network = Teilt euch ein privates Netzwerk, etwa Tailscale oder ZeroTier. Seine Adresse erscheint dann oben.
internet-way-server = Lass jemand anderen hosten oder betreibe parlor-host auf einem gemieteten Server.

password-change = Passwort ändern
password-is-set = Das Passwort ist gesetzt
password-needed = Neue brauchen das Passwort, einmal auf jedem Gerät. Wer schon da war, bleibt willkommen.
password-new = Neues Passwort
password-none = Wer den Host erreicht, kommt herein. Für einen privaten Raum braucht es auch dessen Code.
password-remove = Entfernen
password-remove-name = Passwort entfernen
password-set = Passwort setzen
password-title = Wer hereinkommt
password-too-long = ein Passwort darf höchstens { $count } Zeichen haben

quit-anyway = Trotzdem schließen
quit-cuts-off =
    { $count ->
        [one] { $names } spielt auf diesem Computer und wird getrennt.
       *[other] { $names } spielen auf diesem Computer und werden getrennt.
    }
quit-hosting-anyway = Trotzdem aufhören
quit-hosting-kept = Räume und Partien bleiben erhalten und gehen weiter, wenn du wieder hostest.
quit-hosting-question = Nicht mehr hosten?
quit-keep-hosting = Weiter hosten
quit-keep-playing = Weiterspielen
quit-kept = Räume und Partien bleiben erhalten und gehen weiter, wenn du Parlor wieder öffnest.
quit-no-guests = Auf diesem Computer spielt sonst niemand mehr.
quit-no-match = Keine Partie hängt mehr davon ab.
quit-now = Jetzt schließen
quit-question = Parlor schließen?
quit-rated = Deine gewertete Partie läuft ohne dich weiter. Bist du nicht bald zurück, kannst du sie verlieren.

router-ask = Router fragen
router-asking = Dein Router wird gefragt…
router-close = Port schließen
router-closed = Dein Router muss sie hereinlassen
router-closed-help = Viele Router tun das auf Anfrage (UPnP).
router-forbidden = Parlor fragt deinen Router nicht
router-forbidden-help = Es wurde mit --no-upnp gestartet.
router-open = Dein Router lässt Freunde herein
router-open-help = Der Port schließt, wenn du nicht mehr hostest.

tunnel-close = Tunnel schließen
tunnel-close-help = Wer über seinen Link kam, wird getrennt. Räume und Partien bleiben erhalten.
tunnel-close-question = Tunnel schließen?
tunnel-closed = Der Tunnel ist zu, und sein Link ist tot. Unter „Hosten“ steht, warum
tunnel-cloudflare = Ein Link von Cloudflare
tunnel-cloudflare-help = Er braucht kein Konto und ist jedes Mal neu.
tunnel-funnel-copied = Der Link ist kopiert. Öffne ihn in einem Browser
tunnel-funnel-copy = Link von Tailscale kopieren
tunnel-funnel-off = Funnel ist in deinem Tailnet nicht aktiviert
tunnel-funnel-off-help = Aktiviere es unter diesem Link, dann öffnet der Tunnel.
tunnel-help = Wer den Link hat, kommt herein. Es braucht keinen offenen Port und nichts von deinem Router.
tunnel-install = Ein Tunnel gibt dir einen Link, der überall funktioniert
tunnel-install-help = Installiere cloudflared, das kein Konto braucht, oder Tailscale. Öffne dann diese Seite neu.
tunnel-is-open = Der Tunnel ist offen
tunnel-is-open-help = Einladungen nutzen seinen Link. Er schließt mit Parlor.
tunnel-keep = Offen lassen
tunnel-new-link = Ein neuer Link kann einen Moment brauchen. Der nächste Tunnel hat einen anderen.
tunnel-open = Tunnel öffnen
tunnel-open-with = Tunnel öffnen mit { $program }
tunnel-opening = Der Tunnel wird geöffnet…
tunnel-tailscale = Ein Link von Tailscale Funnel
tunnel-tailscale-help = Er bleibt von Tag zu Tag gleich.
