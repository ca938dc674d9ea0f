#!lua flags=allow-oom
-- Compares, writes and announces in one step. The flag lets live games play on when Redis is full.
-- A write that is no news to watchers comes without a channel.
local old, new, seconds, channel, id = unpack(ARGV)

-- A restart or a failover can take versions backwards, so the whole record is compared.
if redis.call('GET', KEYS[1]) ~= old then
  return 0
end
if new == '' then
  redis.call('DEL', KEYS[1])
else
  redis.call('SET', KEYS[1], new, 'EX', seconds)
end
if channel then
  redis.call('PUBLISH', channel, id .. ' ' .. new)
end
return 1
