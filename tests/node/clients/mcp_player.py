"""Does what a model would with the server of the MCP recipe, which it starts twice for two seats."""

import asyncio
import json
import os
import uuid

from fastmcp import Client
from fastmcp.client.transports import PythonStdioTransport
from jsonschema import validate


def start(**settings):
    return Client(PythonStdioTransport("recipe.py", env={**os.environ, **settings}))


async def main(token):
    async with start() as x, start(SEAT_TOKEN=token) as o:
        schemas = {tool.name: tool.input_schema for tool in await x.list_tools()}

        async def use(client, name, **arguments):
            validate(arguments, schemas[name])
            return json.loads((await client.call_tool(name, arguments)).content[0].text)

        game = await use(x, "createGame", difficulty="easy", seed=1)
        while game["legal_moves"]:
            # A model may put an array inside a string.
            analysis = await use(x, "analyseBoard", board=json.dumps(game["board"]), seed=1)
            game = await use(x, "makeMove", id=game["id"], cell=analysis["suggested_move"]["cell"])
        review = await use(x, "reviewRound", id=game["id"])

        board = ["X", "X", None, None, "O", None, None, None, None]
        rows = [board[:3], board[3:6], board[6:]]
        forms = [board, rows, json.dumps(board), json.dumps(rows), "XX./.O./..."]
        blocks = [(await use(x, "analyseBoard", board=form))["suggested_move"]["cell"] for form in forms]

        created = await use(x, "createGame", mode="online", id=str(uuid.uuid4()))
        joined = await use(o, "joinGame", id=created["id"])
        online = await use(x, "getGame", id=created["id"], after=created["version"])
        while online["legal_moves"]:
            mover = x if online["turn"] == "X" else o
            online = await use(mover, "makeMove", id=online["id"], cell=online["legal_moves"][0])

    print(json.dumps({
        "tools": list(schemas),
        "game": game,
        "review": review,
        "blocks": blocks,
        "online": online,
        "keeps_its_token": joined["seat"]["token"] == token,
    }))


asyncio.run(main(str(uuid.uuid4())))
