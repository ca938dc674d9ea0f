import createClient from "openapi-fetch";
import type { components, paths } from "tictactoe-api";

type Game = components["schemas"]["Game"];

// Naming the JSON types keeps the plain-text board out of the result types.
const api = createClient<paths, "application/json" | "application/problem+json">({
  baseUrl: process.argv[2] ?? "http://localhost:8080",
});

async function play(game: Game, cell: number): Promise<Game> {
  const { data, error } = await api.POST("/v1/games/{id}/moves", {
    params: { path: { id: game.id }, header: { "If-Match": `"${game.version}"` } },
    body: { cell },
  });
  if (data) return data;
  // A 409 or a 412 comes with the current game, so there is always something to draw.
  if (error.game) return error.game;
  throw new Error(`${error.code}: ${error.detail}`);
}

const created = await api.POST("/v1/games", { body: { difficulty: "expert", seed: 1 } });
if (created.error) throw new Error(created.error.detail);

let game: Game = created.data;
while (game.legal_moves[0] !== undefined) {
  game = await play(game, game.legal_moves[0]);
}
console.log(`${game.result} on ${game.winning_lines.join(" and ")}`);
