package site

// The Redis server, which runs in the hub on the target's address. Its certificate is from the target's CA.
const (
	RedisPort = "6379"
	// RedisSecret names the Secret with its password and CA, in the demo's namespace on the target.
	RedisSecret = "redis"
)

// RedisPassword holds the password.
func (d Dir) RedisPassword() string { return d.Credential(Target, "redis.password") }

// RedisPID holds the ID of the server, as the hub sees it.
func (d Dir) RedisPID() string { return d.State("redis", "pid") }

// RedisHold keeps the server from starting for as long as it exists.
func (d Dir) RedisHold() string { return d.State("redis", "hold") }
