package qga

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// Channel is an Agent that is spoken to in its own JSON protocol. It sends one command and returns the reply.
type Channel func(ctx context.Context, command []byte) ([]byte, error)

// Exec implements Agent.
func (c Channel) Exec(ctx context.Context, call vyos.Call) (int64, error) {
	var reply struct {
		PID int64 `json:"pid"`
	}
	err := c.execute(ctx, "guest-exec", map[string]any{
		"path": call.Args[0], "arg": call.Args[1:], "input-data": []byte(call.Stdin), "capture-output": true,
	}, &reply)
	return reply.PID, err
}

// Status implements Agent.
func (c Channel) Status(ctx context.Context, pid int64) (Status, error) {
	var reply struct {
		Exited   bool   `json:"exited"`
		ExitCode *int   `json:"exitcode"`
		Stdout   []byte `json:"out-data"`
		Stderr   []byte `json:"err-data"`
	}
	err := c.execute(ctx, "guest-exec-status", map[string]any{"pid": pid}, &reply)
	return Status{Exited: reply.Exited, ExitCode: reply.ExitCode, Stdout: string(reply.Stdout), Stderr: string(reply.Stderr)}, err
}

func (c Channel) execute(ctx context.Context, name string, arguments map[string]any, returned any) error {
	command, err := json.Marshal(map[string]any{"execute": name, "arguments": arguments})
	if err != nil {
		return err
	}
	reply, err := c(ctx, command)
	if err != nil {
		return err
	}
	var envelope struct {
		Return json.RawMessage `json:"return"`
	}
	if err = json.Unmarshal(reply, &envelope); err == nil {
		err = json.Unmarshal(envelope.Return, returned)
	}
	if err != nil {
		return fmt.Errorf("reading the guest agent's reply to %s: %w", name, err)
	}
	return nil
}
