package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"strconv"

	api "./client"
)

func must[T any](value T, _ *http.Response, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	config := api.NewConfiguration()
	config.Servers = api.ServerConfigurations{{URL: os.Args[1]}}
	client, ctx := api.NewAPIClient(config), context.Background()

	var game *api.Game
	move := func(cell int32) api.ApiMakeMoveRequest {
		return client.PlayAPI.MakeMove(ctx, game.Id).Move(api.Move{Cell: &cell})
	}
	for count, _ := strconv.Atoi(os.Args[2]); count > 0; count-- {
		id := must(client.GamesAPI.CreateGame(ctx).GameSetup(api.GameSetup{Seed: api.PtrInt64(1)}).Execute()).Id
		game = must(client.GamesAPI.GetGame(ctx, id).Execute())
		for len(game.LegalMoves) > 0 {
			game = must(move(game.LegalMoves[0]).Execute())
		}
	}
	_, _, refusal := move(8).Execute()
	problem := refusal.(*api.GenericOpenAPIError).Model().(api.Problem)
	board := api.AnalysisRequest{Board: "XX./.O./..."}
	analysis := must(client.AnalysisAPI.AnalyseBoard(ctx).AnalysisRequest(board).Execute())
	fmt.Println(problem.Game.GetResult(), game.GetEndedBy(), problem.Code, analysis.GetSuggestedMove().Cell)

	given := must(client.GamesAPI.CreateGame(ctx).GameSetup(api.GameSetup{Moves: []int32{0, 3, 1, 4}}).Execute())
	must(client.PlayAPI.ResignRound(ctx, given.Id).Execute())
	must(client.PlayAPI.RestartGame(ctx, given.Id).Restart(api.Restart{}).Execute())
	round := must(client.GamesAPI.ListRounds(ctx, given.Id).Execute()).Rounds[0]
	review := must(client.AnalysisAPI.ReviewRound(ctx, given.Id).Round(round.Round).Execute())
	online := must(client.GamesAPI.CreateGame(ctx).GameSetup(api.GameSetup{Mode: api.MODE_ONLINE.Ptr()}).Execute())
	presence := must(client.GamesAPI.GetPresence(ctx, online.Id).Execute())
	fmt.Println(given.GetGivenMoves(), round.GivenMoves, round.Undos, len(review.Moves), presence.Version, presence.AwaySeconds.O.Get() == nil)

	play, id := client.PlayAPI, online.Id
	joined := must(client.GamesAPI.JoinGame(ctx, id).Join(api.Join{}).Execute())
	x := context.WithValue(ctx, api.ContextAccessToken, online.GetSeat().Token)
	o := context.WithValue(ctx, api.ContextAccessToken, joined.GetSeat().Token)
	must(play.MakeMove(x, id).Move(api.Move{Cell: api.PtrInt32(4)}).Execute())
	must(play.MakeMove(o, id).Move(api.Move{Cell: api.PtrInt32(0)}).Execute())
	must(play.RequestTakeback(o, id).Execute())
	must(play.CancelTakeback(x, id).Execute())
	requested := must(play.RequestTakeback(x, id).Execute())
	granted := must(play.RequestTakeback(o, id).Execute())
	must(play.OfferDraw(x, id).Execute())
	must(play.CancelDraw(o, id).Execute())
	offered := must(play.OfferDraw(o, id).Execute())
	agreed := must(play.OfferDraw(x, id).Execute())
	fmt.Println(requested.GetTakebackRequestedBy(), len(granted.Moves), offered.GetDrawOfferedBy(), agreed.GetEndedBy())
}
