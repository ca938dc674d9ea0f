import java.util.UUID;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

public class Play {
  public static void main(String[] arguments) throws Exception {
    ApiClient client = new ApiClient();
    client.updateBaseUri(arguments[0]);
    GamesApi games = new GamesApi(client);
    PlayApi play = new PlayApi(client);

    Game game = null;
    for (int count = Integer.parseInt(arguments[1]); count > 0; count--) {
      SeatedGame created = games.createGame(null, new NewGame().seed(1L));
      game = games.getGame(created.getId(), null, null, null, null);
      while (!game.getLegalMoves().isEmpty()) {
        Move move = new Move().cell(game.getLegalMoves().get(0));
        game = play.makeMove(game.getId(), move, null, null);
      }
    }
    try {
      play.makeMove(game.getId(), new Move().cell(8), null, null);
    } catch (ApiException refusal) {
      Problem problem = client.getObjectMapper().readValue(refusal.getResponseBody(), Problem.class);
      AnalysisRequest board = new AnalysisRequest().board("XX./.O./...");
      int cell = new AnalysisApi(client).analyseBoard(board, null).getSuggestedMove().getCell();
      RoundResult result = problem.getGame().getResult();
      System.out.printf("%s %s %s %d%n", result, game.getEndedBy(), problem.getCode(), cell);
    }

    SeatedGame given = games.createGame(null, new NewGame().moves(java.util.List.of(0, 3, 1, 4)));
    play.resignRound(given.getId(), null, null);
    play.restartGame(given.getId(), null, null, new Restart());
    FinishedRound round = games.listRounds(given.getId(), null).getRounds().get(0);
    Review review = new AnalysisApi(client).reviewRound(given.getId(), null, round.getRound(), null);
    SeatedGame online = games.createGame(null, new NewGame().mode(Mode.ONLINE));
    Presence presence = games.getPresence(online.getId(), null);
    System.out.printf(
        "%d %d %d %d %d %b%n",
        given.getGivenMoves(), round.getGivenMoves(), round.getUndos(), review.getMoves().size(),
        presence.getVersion(), presence.getAwaySeconds().getO() == null);

    UUID id = online.getId();
    PlayApi x = seated(arguments[0], online);
    PlayApi o = seated(arguments[0], games.joinGame(id, null, null, new Join()));
    x.makeMove(id, new Move().cell(4), null, null);
    o.makeMove(id, new Move().cell(0), null, null);
    o.requestTakeback(id, null, null);
    x.cancelTakeback(id, null, null);
    Game requested = x.requestTakeback(id, null, null);
    Game granted = o.requestTakeback(id, null, null);
    x.offerDraw(id, null, null);
    o.cancelDraw(id, null, null);
    Game offered = o.offerDraw(id, null, null);
    Game agreed = x.offerDraw(id, null, null);
    System.out.printf(
        "%s %d %s %s%n",
        requested.getTakebackRequestedBy(), granted.getMoves().size(), offered.getDrawOfferedBy(), agreed.getEndedBy());
  }

  static PlayApi seated(String url, SeatedGame game) {
    ApiClient client = new ApiClient();
    client.updateBaseUri(url);
    client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + game.getSeat().getToken()));
    return new PlayApi(client);
  }
}
