package hub

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/switchyard-operators/switchyard/tests/lab/machine"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

const redisConfig = `bind %s
port 0
tls-port %s
tls-cert-file %q
tls-key-file %q
tls-auth-clients no
requirepass %s
dir %q
save ""
`

// redisServer speaks only TLS, wants a password, and stores nothing.
func redisServer(plan site.Plan) (machine.Daemon, error) {
	dir := plan.Dir
	password, err := os.ReadFile(dir.RedisPassword())
	if err != nil {
		return machine.Daemon{}, err
	}
	path := dir.State("redis", "redis.conf")
	config := fmt.Appendf(nil, redisConfig, site.Target.Address(), site.RedisPort,
		dir.Credential(site.Target, "redis.crt"), dir.Credential(site.Target, "redis.key"), password, dir.State("redis"))
	return machine.Daemon{
		Log: dir.Logs("redis.log"), Command: []string{plan.Redis, path}, PIDFile: dir.RedisPID(),
		After: func(context.Context) error {
			if _, err := os.Stat(dir.RedisHold()); err == nil {
				return errors.New("it is held")
			}
			return nil
		},
	}, site.WriteFile(path, config, 0o600)
}
