-- wrk keeps state for each thread, not each connection, so the games in play wait on one stack and
-- whichever connection is free takes the next move.

local headers = { ["Content-Type"] = "application/json", ["Origin"] = "https://example.com" }
local waiting, threads = {}, {}
moves = 0

local function play_games()
  local create = wrk.format("POST", "/v1/games", headers, "{}")
  local head, middle = wrk.format("POST", "/v1/games/ID/moves", headers, '{"cell":N}'):match("(.*)ID(.*)N}")

  function request()
    return table.remove(waiting) or create
  end

  function response(status, _, body)
    if status == 200 then
      moves = moves + 1
    end
    -- Plain searches, because patterns would make the load slower than the server.
    local _, first = body:find('"legal_moves":[', 1, true)
    local last = body:find("]", first, true)
    if last > first + 1 then
      local pick = first + 2 * math.random((last - first) / 2) - 1
      waiting[#waiting + 1] = head .. body:sub(8, 43) .. middle .. body:sub(pick, pick) .. "}"
    end
  end
end

function setup(thread)
  table.insert(threads, thread)
end

function init(arguments)
  if arguments[1] == "games" then
    play_games()
  elseif arguments[1] == "creations" then
    wrk.method, wrk.body = "POST", arguments[2]
  end
end

function done(summary, latency)
  local errors = 0
  for _, count in pairs(summary.errors) do
    errors = errors + count
  end
  print(("requests %d\nmicros %d\nerrors %d\nmoves %d\np99 %d\nmax %d"):format(
    summary.requests, summary.duration, errors, threads[1]:get("moves"), latency:percentile(99), latency.max))
end
