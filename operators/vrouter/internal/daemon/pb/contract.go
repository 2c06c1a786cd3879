// Package pb is the contract between the operator, vrouter-daemon and vrouter-agent.
package pb

import (
	"time"

	"google.golang.org/grpc/keepalive"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// The daemon's default ports.
const (
	AgentPort   = 50051
	ControlPort = 50052
	MetricsPort = 8080
	HealthPort  = 8081
)

// MaxMessageSize bounds a request and every answer.
const MaxMessageSize = 4 << 20

// CapabilityRun means that ControlService.Run reaches the agent.
const CapabilityRun = "run"

// The types of AgentMessage.
const (
	TypeRegister  = "register"
	TypeStatus    = "status"
	TypeConfigAck = "config_ack"
	TypeClaim     = "claim"
	TypeOutput    = "output"
)

// The types of ServerMessage.
const (
	TypeApplyConfig = "apply_config"
	TypeRun         = "run"
	TypeGrant       = "grant"
)

// Register is the payload of TypeRegister. The original agent sends the first two keys.
type Register struct {
	AgentID      string   `json:"agent_id"`
	Version      string   `json:"version"`
	BootID       string   `json:"boot_id,omitempty"`
	Capabilities []string `json:"capabilities,omitempty"`
}

// Status is the payload of TypeStatus that vrouter-agent sends. GetStatus serves it, also that of the original daemon.
type Status struct {
	BootID string `json:"boot_id"`
}

// ApplyPayload is the payload of TypeApplyConfig and, without the ID, of ApplyConfigRequest.
type ApplyPayload struct {
	ID               string `json:"id,omitempty"`
	Config           string `json:"config,omitempty"`
	Commands         string `json:"commands,omitempty"`
	DisconnectPolicy string `json:"disconnect_policy,omitempty"`
}

// ConfigAck is the payload of TypeConfigAck.
type ConfigAck struct {
	ID       string `json:"id"`
	Success  bool   `json:"success"`
	ExitCode int32  `json:"exit_code"`
	Stdout   string `json:"stdout,omitempty"`
	Stderr   string `json:"stderr,omitempty"`
	Error    string `json:"error,omitempty"`
}

// Keepalive is how often a client may ping either daemon.
func Keepalive() keepalive.ClientParameters {
	return keepalive.ClientParameters{Time: 30 * time.Second, Timeout: 10 * time.Second, PermitWithoutStream: true}
}

// NewWork puts calls on the wire.
func NewWork(calls ...vyos.Call) *Work {
	work := &Work{}
	for _, call := range calls {
		work.Calls = append(work.Calls, &Call{Args: call.Args, Stdin: []byte(call.Stdin)})
	}
	return work
}
