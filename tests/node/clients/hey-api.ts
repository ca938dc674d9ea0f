import { client } from "./client/client.gen.js";
import {
  analyseBoard,
  cancelDraw,
  cancelTakeback,
  createGame,
  type Game,
  getPresence,
  joinGame,
  listRounds,
  makeMove,
  offerDraw,
  requestTakeback,
  resignRound,
  restartGame,
  reviewRound,
} from "./client/index.js";

client.setConfig({ baseUrl: process.argv[2] });

async function playGame() {
  let game: Game = (await createGame({ body: { seed: 1 }, throwOnError: true })).data;
  const path = { id: game.id };
  while (game.legal_moves[0] !== undefined) {
    game = (await makeMove({ path, body: { cell: game.legal_moves[0] }, throwOnError: true })).data;
  }
  return game;
}

let game = await playGame();
for (let count = 1; count < Number(process.argv[3]); count++) game = await playGame();
const { error } = await makeMove({ path: { id: game.id }, body: { cell: 8 } });
const analysis = await analyseBoard({ body: { board: "XX./.O./..." } });
console.log(error?.game?.result, game.ended_by, error?.code, analysis.data?.suggested_move?.cell);

const { data: given } = await createGame({ body: { moves: [0, 3, 1, 4] }, throwOnError: true });
const path = { id: given.id };
await resignRound({ path });
await restartGame({ path });
const round = (await listRounds({ path })).data?.rounds[0];
const { data: review } = await reviewRound({ path, query: { round: round?.round } });
const { data: online } = await createGame({ body: { mode: "online" }, throwOnError: true });
const { data: presence } = await getPresence({ path: { id: online.id } });
console.log(
  given.given_moves,
  round?.given_moves,
  round?.undos,
  review?.moves.length,
  presence?.version,
  presence?.away_seconds.O === null,
);

const { data: joined } = await joinGame({ path: { id: online.id }, throwOnError: true });
const x = { path: { id: online.id }, auth: online.seat?.token };
const o = { path: { id: online.id }, auth: joined.seat?.token };
await makeMove({ ...x, body: { cell: 4 } });
await makeMove({ ...o, body: { cell: 0 } });
await requestTakeback(o);
await cancelTakeback(x);
const { data: requested } = await requestTakeback(x);
const { data: granted } = await requestTakeback(o);
await offerDraw(x);
await cancelDraw(o);
const { data: offered } = await offerDraw(o);
const { data: agreed } = await offerDraw(x);
console.log(
  requested?.takeback_requested_by,
  granted?.moves.length,
  offered?.draw_offered_by,
  agreed?.ended_by,
);
