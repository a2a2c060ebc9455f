"""Plays Stacker against the host's bot, and presses at random: python3 docs/bot.py [ws://HOST:PORT/ws]"""

import json
import random
import sys

from websockets.sync.client import connect

with connect(sys.argv[1] if len(sys.argv) > 1 else "ws://127.0.0.1:7420/ws") as socket:
    socket.send(json.dumps({"type": "hello", "protocol": 1, "nick": f"Monkey {random.randrange(1000)}"}))
    socket.send(json.dumps([{"type": "create_room", "game": "stacker"}, {"type": "add_bot", "level": 0}]))
    seq = 0
    for frame in socket:
        for message in json.loads(frame):
            if message["type"] == "game" and message["message"]["type"] == "bar":
                seq += 1
                socket.send(json.dumps({"type": "act", "seq": seq, "action": {"type": "stack"}}))
            elif message["type"] == "error":
                print(message["text"])
            elif message["type"] == "match_over":
                print(message["outcome"])
                sys.exit()
