### Model-translated from the English into German. No native speaker has checked it.

address-blank = gib eine Adresse ein, etwa example.org oder 192.168.1.20:7420
address-malformed = { $typed } ist keine Adresse; eine sieht aus wie example.org oder 192.168.1.20:7420
address-match-id = { $typed } ist keine Kennung einer Partie (16 Hexadezimalziffern)
address-port = der Port muss eine Zahl von 1 bis 65535 sein
address-room-code = { $typed } ist kein Raumcode (sechs Buchstaben und Ziffern)
address-scheme = eine Adresse kann mit ws://, wss://, http:// oder https:// beginnen, aber nicht mit { $scheme }://

bug = Parlor ist auf einen eigenen Fehler gestoßen ({ $cause })

connection-another-host = der Raum ist auf einem anderen Host
connection-another-tab = du hast dich aus einem anderen Tab verbunden
connection-closed = die Verbindung wurde geschlossen
connection-closed-by-host = der Host hat die Verbindung geschlossen
connection-failed = die Verbindung ist fehlgeschlagen: { $cause }
connection-forbidden = der Browser erlaubt die Verbindung nicht
connection-insecure = eine sichere Verbindung kam nicht zustande ({ $cause })
connection-needs-tls = er nimmt nur verschlüsselte Verbindungen an, gib seine Adresse also als { $address } an
connection-no-host = dort läuft kein Host
connection-no-randomness = das System liefert keine Zufallszahlen ({ $cause })
connection-no-route = es führt keine Route dorthin
connection-not-parlor = was dort antwortet, ist kein Parlor-Host
connection-not-parlor-status = was dort antwortet, ist kein Parlor-Host (HTTP { $status })
connection-silent = der Host antwortet nicht
connection-stranger = was dort antwortet, gehört nicht zu den Hosts dieses Servers
connection-unavailable = der Host ist nicht verfügbar (HTTP { $status })
connection-unknown-device = der Host kennt dieses Gerät nicht mehr
connection-unreachable = { $address } ist nicht erreichbar: { $cause }
connection-unsafe-move = der Raum ist nach { $url } umgezogen, und diese Adresse ist nicht sicher

discovery-failed = das Verzeichnis des lokalen Netzwerks (mDNS) ist nicht nutzbar: { $cause }
discovery-no-randomness = im lokalen Netzwerk lässt sich kein Name wählen, weil das System keine Zufallszahlen liefert: { $cause }

download-damaged = seine Datei ist beschädigt
download-failed = das Herunterladen ist fehlgeschlagen: { $cause }
download-missing = dieser Computer hat diese Version des Spiels nicht
download-refused = der Host antwortete mit { $status }: { $reason }
download-too-large = die Datei ist größer als die erlaubten { $size } MiB
download-unusable = das Spiel lässt sich nicht ausführen: { $cause }
download-wrong-hash = die Datei vom Host ist nicht das Spiel, das er genannt hat

file-browser-keeps-nothing = Dieser Browser lässt die Seite nichts speichern, also verlierst du beim Neuladen Nick und Platz
file-browser-unreadable = { $key } in diesem Browser ist nicht lesbar ({ $cause }). Es bleibt als { $key }.unreadable erhalten
file-damaged = { $path } war nicht lesbar ({ $cause }). Die Datei bleibt als { $name } erhalten, und Parlor hat eine neue angelegt.
file-damaged-and-stuck = { $path } war nicht lesbar ({ $cause }). Die Datei ließ sich auch nicht beiseitelegen ({ $error }), also bleibt sie, wie sie ist, und Änderungen werden nicht gespeichert.
file-fault = In { $name }: { $fault }.
file-later = { $path } stammt aus einer neueren Version (Format { $format }, diese liest { $known }). Aktualisiere Parlor, um die Datei zu nutzen. Bis dahin bleibt sie, wie sie ist, und Änderungen werden nicht gespeichert.
file-not-toml = mehr als { $count } ihrer Zeilen sind kein TOML
file-not-utf8 = die Datei ist nicht als UTF-8 gespeichert, also sind manche Zeilen nicht lesbar
file-passed-over = ein Wert wird übergangen (Zeile { $line }: { $cause })
file-read-failed = { $path } lässt sich nicht lesen: { $cause }
file-setting-finite = { $key } muss eine endliche Zahl sein
file-setting-language = die Sprache muss ein Kürzel wie "de" oder "pt-BR" sein, nicht { $typed }
file-setting-range = { $key } muss zwischen { $min } und { $max } liegen und nicht bei { $value }
file-setting-theme = theme muss "system", "light" oder "dark" sein, nicht { $typed }
file-setting-unknown = es gibt keine Einstellung { $key }. Korrigiere den Namen oder aktualisiere Parlor
file-unreadable = { $path } war nicht lesbar ({ $cause }), also bleibt die Datei, wie sie ist, und Änderungen werden nicht gespeichert.
file-write-failed = { $path } lässt sich nicht schreiben: { $cause }

nick-blank = ein Nick braucht mindestens ein sichtbares Zeichen
nick-control = ein Nick darf das Steuerzeichen { $character } nicht enthalten
nick-too-long = ein Nick darf höchstens { $count } Zeichen haben

refused-device-code = dieser Code ist falsch, verbraucht oder zu alt
refused-nick-taken = dieser Nick ist vergeben; wähle einen anderen oder verknüpfe dieses Gerät, wenn es deiner ist
refused-no-room = diesen Raum gibt es nicht oder nicht mehr
refused-not-owner = das kann nur die Leitung des Raums
refused-not-welcome = die Leitung des Raums hat dich entfernt
refused-password = mit diesem Passwort oder dieser Einladung kommst du nicht herein
refused-replaced = du hast dich von anderswo neu verbunden
refused-room-full = in diesem Raum ist kein Platz für dich
refused-too-often = das war zu viel auf einmal; warte ein wenig und versuch es noch einmal

replay-diverged = die Partie geht beim Nachspielen anders aus, als im Replay steht
replay-fault = die Partie lässt sich nicht nachspielen: { $cause }
replay-no-module = das Replay nennt das Modul { $hash } nicht
replay-no-timeline = der Host hat keinen Ablauf für diese Sicht geschickt
replay-no-viewer = dieses Replay enthält diese Sicht nicht
replay-not-one = das ist kein Parlor-Replay: { $cause }
replay-not-unpacked = das Spiel lässt sich nicht entpacken: { $cause }
replay-too-new = dieses Replay hat Format { $format }, und dieses Parlor liest bis { $known }. Aktualisiere Parlor, um es zu öffnen

router-bug = die Anfrage an den Router ist auf einen Fehler in Parlor gestoßen
router-not-found = kein Router hat geantwortet; vielleicht ist UPnP dort ausgeschaltet
router-not-outermost = der Router hat keine eigene öffentliche Adresse ({ $address }), steht also hinter einem anderen oder dem deines Anbieters
router-port-taken = der Router leitet Port { $port } schon an einen anderen Computer weiter; hoste auf einem anderen Port
router-refused = der Router hat abgelehnt: { $cause }

stopped = Die Anzeige dieses Spiels ist stehen geblieben
stopped-by-device = Diesem Gerät fehlt Speicher oder Zeit, oder seine Verbindung ist abgebrochen. Ein neuer Versuch kann helfen.
stopped-by-game = Der Fehler liegt im Spiel, nicht an deiner Verbindung: { $cause }.
stopped-crashed = das Spiel ist abgestürzt
stopped-declined = das Spiel hat abgelehnt
stopped-invalid = die Antwort des Spiels war ungültig
stopped-memory = das Spiel hat zu viel Speicher gebraucht
stopped-too-large = die Antwort des Spiels war zu groß
stopped-too-long = das Spiel hat zu lange gebraucht

tunnel-bad-link = { $program } hat einen ungültigen Link geliefert: { $cause }
tunnel-ended = { $program } wurde beendet, also gibt es keinen Tunnel. { $last_words }
tunnel-logged-out = Tailscale ist nicht angemeldet. Melde dich in seiner App oder mit `tailscale up` an und versuch es noch einmal
tunnel-no-funnel = Funnel ist in deinem Tailnet nicht aktiviert. Dessen Admin kann es unter { $link } aktivieren
tunnel-no-port = für den Tunnel lässt sich kein Port öffnen: { $cause }
tunnel-not-operator = dieser Benutzer darf keinen Funnel öffnen. Führe einmal `sudo tailscale set --operator=$USER` aus und versuch es noch einmal
tunnel-not-served = der Port des Tunnels lässt sich nicht bedienen: { $cause }
tunnel-not-started = { $program } lässt sich nicht starten: { $cause }
tunnel-said = Seine Meldung: { $words }
tunnel-said-nothing = Es hat nichts gemeldet
tunnel-stopped = Tailscale ist ausgeschaltet. Verbinde dich in seiner App oder mit `tailscale up` und versuch es noch einmal
tunnel-timed-out = { $program } hat nicht rechtzeitig einen Tunnel geöffnet; vielleicht steht eine Firewall im Weg. { $last_words }
