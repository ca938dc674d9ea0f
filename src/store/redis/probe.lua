#!lua flags=allow-oom
-- PING succeeds on a demoted primary, and for a user who may do nothing. So health is judged by
-- doing all that a change does, to a key that is no game's. No replica acts on an empty message.
redis.call('SET', KEYS[1], '', 'EX', 1)
redis.call('GET', KEYS[1])
redis.call('DEL', KEYS[1])
redis.call('PUBLISH', ARGV[1], '')
