// Package agentconfig is the configuration file of vrouter-agent.
package agentconfig

import (
	"errors"
	"fmt"
	"math"
	"net"
	"regexp"
	"strconv"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
)

const (
	// Dir is on the part of a router that an image upgrade carries over. It also holds the files of package identity.
	Dir = "/config/vrouter-agent"
	// File is the configuration's name in Dir.
	File = "agent.yaml"

	// DefaultGracePeriod outlasts a restart of the daemon several times over.
	DefaultGracePeriod = 5 * time.Minute
	minGracePeriod     = 5 * time.Second
	maxGracePeriod     = 24 * time.Hour
)

// DisconnectPolicy says what becomes of a change after which the agent cannot reach the server.
type DisconnectPolicy string

// The policies.
const (
	Rollback DisconnectPolicy = "rollback"
	Keep     DisconnectPolicy = "keep"
)

// Check refuses an unknown policy. An empty one stands for the default.
func (p DisconnectPolicy) Check() error {
	if p != "" && p != Rollback && p != Keep {
		return fmt.Errorf("disconnect_policy must be %s or %s, not %.64q", Rollback, Keep, string(p))
	}
	return nil
}

// Config is the content of File.
type Config struct {
	// Server is the HOST:PORT of the daemon's AgentService.
	Server string `yaml:"server"`
	// AgentID defaults to the one in the certificate or, with Plaintext, to /etc/machine-id.
	AgentID string `yaml:"agent_id,omitempty"`
	// Plaintext turns TLS off.
	Plaintext bool `yaml:"plaintext,omitempty"`
	// DisconnectPolicy defaults to Rollback.
	DisconnectPolicy DisconnectPolicy `yaml:"disconnect_policy,omitempty"`
	// GracePeriod is the time after a commit in which the server must be reached. Zero means DefaultGracePeriod.
	GracePeriod time.Duration `yaml:"grace_period,omitempty"`
}

// Marshal returns the file, if the agent would accept it.
func (c Config) Marshal() ([]byte, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	return yaml.Marshal(c)
}

// Check names each key that has a bad value.
func (c Config) Check() error {
	errs := []error{checkServer(c.Server), c.DisconnectPolicy.Check()}
	if c.AgentID != "" {
		errs = append(errs, checkAgentID(c.AgentID))
	}
	if c.GracePeriod != 0 {
		errs = append(errs, checkGracePeriod(c.GracePeriod))
	}
	return errors.Join(errs...)
}

var hostName = regexp.MustCompile(`^[\w.-]+$`)

func checkServer(server string) error {
	host, port, err := net.SplitHostPort(server)
	number, _ := strconv.ParseUint(port, 10, 64)
	if err != nil || number == 0 || number > math.MaxUint16 || !hostName.MatchString(host) && net.ParseIP(host) == nil {
		return fmt.Errorf("server must be HOST:PORT, such as 192.0.2.10:50051, not %.64q", server)
	}
	return nil
}

func checkAgentID(id string) error {
	if err := identity.CheckAgentID(id); err != nil {
		return fmt.Errorf("agent_id %w", err)
	}
	return nil
}

func checkGracePeriod(period time.Duration) error {
	if period < minGracePeriod || period > maxGracePeriod {
		return errors.New("grace_period must be from 5s to 24h, with its unit, such as 90s or 5m")
	}
	return nil
}
