"""Does what a model would with the tools of the LangChain recipe."""

import json

from jsonschema import validate
from langchain_core.utils.function_calling import convert_to_openai_tool

from recipe import call, call_from_seat, game, operations, tools

# This is what `bind_tools` does with them.
schemas = {tool["name"]: convert_to_openai_tool(tool)["function"]["parameters"] for tool in tools}


def use(name, game=None, token=None, **arguments):
    if game:
        arguments["path_params"] = {"id": game["id"]}
    validate(arguments, schemas[name])
    return call_from_seat(name, arguments, token) if token else call(name, arguments).json()


while game["legal_moves"]:
    hint = use("getHints", game, params={"limit": 1})["suggested_move"]
    game = use("makeMove", game, json={"cell": hint["cell"]})
review = use("reviewRound", game, params={"round": 1})

online = use("createGame", json={"mode": "online"})
tokens = {"X": online["seat"]["token"], "O": use("joinGame", online)["seat"]["token"]}
online = use("getGame", online, params={"after": online["version"]})
while online["legal_moves"]:
    online = use("makeMove", online, tokens[online["turn"]], json={"cell": online["legal_moves"][0]})

print(json.dumps({
    "operations": [operation["name"] for operation in operations],
    "tools": list(schemas),
    "game": game,
    "review": review,
    "online": online,
}))
