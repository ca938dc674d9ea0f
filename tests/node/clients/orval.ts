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
} from "./client.js";

// orval's paths are relative, as in a page.
const fetchAnywhere = globalThis.fetch;
globalThis.fetch = (path, options) => fetchAnywhere(`${process.argv[2]}${path}`, options);

async function playGame() {
  const created = await createGame({ seed: 1 });
  if (created.status !== 201) throw new Error(created.data.detail);

  let game: Game = created.data;
  while (game.legal_moves[0] !== undefined) {
    const moved = await makeMove(game.id, { cell: game.legal_moves[0] });
    if (moved.status !== 200) throw new Error(moved.data.detail);
    game = moved.data;
  }
  return game;
}

let game = await playGame();
for (let count = 1; count < Number(process.argv[3]); count++) game = await playGame();
const refused = await makeMove(game.id, { cell: 8 });
const analysis = await analyseBoard({ board: "XX./.O./..." });
if (refused.status !== 409 || analysis.status !== 200) throw new Error("unexpected status");
const problem = refused.data;
console.log(problem.game?.result, game.ended_by, problem.code, analysis.data.suggested_move?.cell);

const setUp = await createGame({ moves: [0, 3, 1, 4] });
const online = await createGame({ mode: "online" });
if (setUp.status !== 201 || online.status !== 201) throw new Error("no game");
const given = setUp.data;
await resignRound(given.id);
await restartGame(given.id, {});
const listed = await listRounds(given.id);
const round = listed.status === 200 ? listed.data.rounds[0] : undefined;
const reviewed = await reviewRound(given.id, { round: round?.round });
const review = reviewed.status === 200 ? reviewed.data : undefined;
const asked = await getPresence(online.data.id);
const presence = asked.status === 200 ? asked.data : undefined;
console.log(
  given.given_moves,
  round?.given_moves,
  round?.undos,
  review?.moves.length,
  presence?.version,
  presence?.away_seconds.O === null,
);

const { id } = online.data;
const joined = await joinGame(id, {});
if (joined.status !== 200) throw new Error(joined.data.detail);
const x = { headers: { Authorization: `Bearer ${online.data.seat?.token}` } };
const o = { headers: { Authorization: `Bearer ${joined.data.seat?.token}` } };
await makeMove(id, { cell: 4 }, x);
await makeMove(id, { cell: 0 }, o);
await requestTakeback(id, o);
await cancelTakeback(id, x);
const requested = await requestTakeback(id, x);
const granted = await requestTakeback(id, o);
await offerDraw(id, x);
await cancelDraw(id, o);
const offered = await offerDraw(id, o);
const agreed = await offerDraw(id, x);
console.log(
  requested.status === 200 && requested.data.takeback_requested_by,
  granted.status === 200 && granted.data.moves.length,
  offered.status === 200 && offered.data.draw_offered_by,
  agreed.status === 200 && agreed.data.ended_by,
);
