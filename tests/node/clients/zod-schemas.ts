import { zAnalysisRequest, zGame, zMove } from "./hey-api/zod.gen.js";
import { analyseBoardBody, makeMoveBody, makeMoveResponse } from "./orval.js";

async function post(path: string, body: object) {
  const options = { method: "POST", body: JSON.stringify(body) };
  return (await fetch(`${process.argv[2]}${path}`, options)).json();
}

const { id } = await post("/v1/games", { mode: "local", moves: [0, 3, 1, 4] });
const won = await post(`/v1/games/${id}/moves`, makeMoveBody.parse(zMove.parse({ cell: 2 })));
console.log(zGame.parse(won).ended_by, makeMoveResponse.parse(won).ended_by);

const bodies = [zMove, makeMoveBody, zAnalysisRequest, analyseBoardBody];
console.log(...bodies.map((body) => body.safeParse(undefined).success));
