### The chat, who is there, and moderation.

chat = Chat
# In the chat.
chat-came = { $nick } came in
chat-close = Close the chat
chat-earlier = Earlier
chat-empty = Nobody has said anything yet.
chat-hide = Hide the chat
chat-hint = Say something
chat-hint-with-key = Say something (F2)
chat-left = { $nick } left
chat-message = Chat message
chat-messages = Chat messages
chat-send = Send
chat-show = Show the chat
chat-show-unread = Show the chat, { $count } new
chat-too-long = a chat message can have at most { $count } characters
chat-unread = Chat { $count } unread

moderate = Moderate
moderate-action = Action
moderate-ban = Ban
moderate-ban-address = Ban with the address
moderate-ban-address-help = It also keeps out everyone who shares it, such as a whole school.
moderate-delete = Delete the line
# The host knows only English units, such as min, h and d.
moderate-duration = For how long
moderate-for-good = For good
moderate-kick = Kick
moderate-line = Moderate this line by { $nick }
moderate-mute = Mute
moderate-new-nick = New nick
moderate-player = Player
moderate-reason = Reason
moderate-rename = Change the nick
moderate-unban = Lift the ban
moderate-unmute = Lift the mute
# The host reads this, and knows only English units.
moderate-usual-duration = 1 hour

people-away = away
people-in-room = In this room · { $count }
people-mute = Mute { $nick }
people-muted = muted
people-online = Online · { $count }
people-profile = Profile of { $nick }
people-unmute = Unmute { $nick }
people-watching = watching
people-you = you

report = Report this line
report-help = The admin gets the line and those around it.
report-line = Report this line by { $nick }
report-send = Send the report
