import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Game = components["schemas"]["Game"];

// Naming the JSON types keeps the plain-text board out of the result types.
const api = createClient<paths, "application/json" | "application/problem+json">({
  baseUrl: process.argv[2],
});

function play({ id, version }: Game, cell: number) {
  const params = { path: { id }, header: { "If-Match": `"${version}"` } };
  return api.POST("/v1/games/{id}/moves", { params, body: { cell } });
}

async function playGame() {
  const created = await api.POST("/v1/games", { body: { seed: 1 } });
  if (created.error) throw new Error(created.error.detail);

  let game: Game = created.data;
  while (game.legal_moves[0] !== undefined) {
    const { data, error } = await play(game, game.legal_moves[0]);
    if (error) throw new Error(error.detail);
    game = data;
  }
  return game;
}

let game = await playGame();
for (let count = 1; count < Number(process.argv[3]); count++) game = await playGame();
const { error } = await play(game, 8);
const analysis = await api.POST("/v1/analysis", { body: { board: "XX./.O./..." } });
console.log(error?.game?.result, game.ended_by, error?.code, analysis.data?.suggested_move?.cell);

const { data: given } = await api.POST("/v1/games", { body: { moves: [0, 3, 1, 4] } });
const { data: online } = await api.POST("/v1/games", { body: { mode: "online" } });
if (!given || !online) throw new Error("no game");
const path = { id: given.id };
await api.POST("/v1/games/{id}/resign", { params: { path } });
await api.POST("/v1/games/{id}/restart", { params: { path } });
const round = (await api.GET("/v1/games/{id}/rounds", { params: { path } })).data?.rounds[0];
const query = { round: round?.round };
const { data: review } = await api.GET("/v1/games/{id}/review", { params: { path, query } });
const { data: presence } = await api.GET("/v1/games/{id}/presence", {
  params: { path: { id: online.id } },
});
console.log(
  given.given_moves,
  round?.given_moves,
  round?.undos,
  review?.moves.length,
  presence?.version,
  presence?.away_seconds.O === null,
);

const params = { path: { id: online.id } };
const { data: joined } = await api.POST("/v1/games/{id}/join", { params });
const x = { params, headers: { Authorization: `Bearer ${online.seat?.token}` } };
const o = { params, headers: { Authorization: `Bearer ${joined?.seat?.token}` } };
await api.POST("/v1/games/{id}/moves", { ...x, body: { cell: 4 } });
await api.POST("/v1/games/{id}/moves", { ...o, body: { cell: 0 } });
await api.POST("/v1/games/{id}/takeback", o);
await api.DELETE("/v1/games/{id}/takeback", x);
const { data: requested } = await api.POST("/v1/games/{id}/takeback", x);
const { data: granted } = await api.POST("/v1/games/{id}/takeback", o);
await api.POST("/v1/games/{id}/draw", x);
await api.DELETE("/v1/games/{id}/draw", o);
const { data: offered } = await api.POST("/v1/games/{id}/draw", o);
const { data: agreed } = await api.POST("/v1/games/{id}/draw", x);
console.log(
  requested?.takeback_requested_by,
  granted?.moves.length,
  offered?.draw_offered_by,
  agreed?.ended_by,
);
