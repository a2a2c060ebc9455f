### Model-translated from the English into German. No native speaker has checked it.

chat = Chat
chat-came = { $nick } ist da
chat-close = Chat schließen
chat-earlier = Früher
chat-empty = Noch hat niemand etwas gesagt.
chat-hide = Chat ausblenden
chat-hint = Sag etwas
chat-hint-with-key = Sag etwas (F2)
chat-left = { $nick } ist gegangen
chat-message = Chatnachricht
chat-messages = Chatnachrichten
chat-send = Senden
chat-show = Chat einblenden
chat-show-unread = Chat einblenden, { $count } neu
chat-too-long = eine Chatnachricht darf höchstens { $count } Zeichen haben
chat-unread = Chat, { $count } ungelesen

moderate = Moderieren
moderate-action = Maßnahme
moderate-ban = Sperren
moderate-ban-address = Samt Adresse sperren
moderate-ban-address-help = Das sperrt auch alle aus, die sie teilen, etwa eine ganze Schule.
moderate-delete = Zeile löschen
moderate-duration = Wie lange (10 min, 2 h, 3 d)
moderate-for-good = Für immer
moderate-kick = Hinauswerfen
moderate-line = Diese Zeile von { $nick } moderieren
moderate-mute = Stummschalten
moderate-new-nick = Neuer Nick
moderate-player = Spieler
moderate-reason = Grund
moderate-rename = Nick ändern
moderate-unban = Sperre aufheben
moderate-unmute = Stummschaltung aufheben
moderate-usual-duration = 1 h

people-away = abwesend
people-in-room = In diesem Raum · { $count }
people-mute = { $nick } stummschalten
people-muted = stumm
people-online = Online · { $count }
people-profile = Profil von { $nick }
people-unmute = { $nick } wieder hören
people-watching = schaut zu
people-you = du

report = Diese Zeile melden
report-help = Der Admin bekommt die Zeile und die Zeilen darum herum.
report-line = Diese Zeile von { $nick } melden
report-send = Meldung senden
