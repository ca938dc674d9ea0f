import sys

import openapi_client as api

client = api.ApiClient(api.Configuration(host=sys.argv[1]))
games, play = api.GamesApi(client), api.PlayApi(client)

for _ in range(int(sys.argv[2])):
    game = games.get_game(games.create_game(new_game=api.NewGame(seed=1)).id)
    while game.legal_moves:
        game = play.make_move(game.id, api.Move(cell=game.legal_moves[0]))
try:
    play.make_move(game.id, api.Move(cell=8))
except api.ApiException as refusal:
    problem = refusal.data
    analysis = api.AnalysisApi(client).analyse_board(api.AnalysisRequest(board="XX./.O./..."))
    print(problem.game.result.value, game.ended_by, problem.code, analysis.suggested_move.cell)

given = games.create_game(new_game=api.NewGame(moves=[0, 3, 1, 4]))
play.resign_round(given.id)
play.restart_game(given.id)
[finished] = games.list_rounds(given.id).rounds
review = api.AnalysisApi(client).review_round(given.id, round=finished.round)
online = games.create_game(new_game=api.NewGame(mode=api.Mode.ONLINE))
presence = games.get_presence(online.id)
is_unheard = str(presence.away_seconds.o is None).lower()
print(given.given_moves, finished.given_moves, finished.undos, len(review.moves), presence.version, is_unheard)

x, o = (
    api.PlayApi(api.ApiClient(api.Configuration(host=sys.argv[1], access_token=seated.seat.token)))
    for seated in (online, games.join_game(online.id))
)
x.make_move(online.id, api.Move(cell=4))
o.make_move(online.id, api.Move(cell=0))
o.request_takeback(online.id)
x.cancel_takeback(online.id)
requested, granted = x.request_takeback(online.id), o.request_takeback(online.id)
x.offer_draw(online.id)
o.cancel_draw(online.id)
offered, agreed = o.offer_draw(online.id), x.offer_draw(online.id)
print(requested.takeback_requested_by.value, len(granted.moves), offered.draw_offered_by.value, agreed.ended_by)
