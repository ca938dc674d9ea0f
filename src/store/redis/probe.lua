#!lua flags=allow-oom
-- PING succeeds on a demoted primary, so health is judged by a write.
redis.call('SET', KEYS[1], '')
redis.call('DEL', KEYS[1])
return redis.call('DBSIZE')
