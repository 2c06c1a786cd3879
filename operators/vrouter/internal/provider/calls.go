package provider

import (
	"context"
	"slices"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// Calls runs a call on a router and returns its standard output. It is the part of a Provider that all share.
type Calls func(context.Context, vyos.Call) (string, error)

// Result implements Provider.
func (run Calls) Result(ctx context.Context, id vyos.AttemptID) (vyos.Result, error) {
	return ask(ctx, run, vyos.ResultCall, id, vyos.ParseResult)
}

// Approve implements Provider.
func (run Calls) Approve(ctx context.Context, id vyos.AttemptID) error {
	call, err := vyos.ApproveCall(id)
	if err == nil {
		_, err = run(ctx, call)
	}
	return err
}

// Drift implements Provider.
func (run Calls) Drift(ctx context.Context, owner vyos.Owner) (vyos.Drift, error) {
	return ask(ctx, run, vyos.DriftCall, owner, vyos.ParseDrift)
}

// SingleValued implements Provider.
func (run Calls) SingleValued(ctx context.Context, paths []string) ([]string, error) {
	var all []string
	for some := range slices.Chunk(paths, vyos.MaxLeavesPerCall) {
		output, err := run(ctx, vyos.LeavesCall(some))
		if err != nil {
			return nil, err
		}
		single, err := vyos.ParseLeaves(some, output)
		if err != nil {
			return nil, err
		}
		all = append(all, single...)
	}
	return all, nil
}

func ask[ID, Answer any](ctx context.Context, run Calls, build func(ID) (vyos.Call, error), id ID, parse func(string) (Answer, error)) (answer Answer, err error) {
	call, err := build(id)
	if err != nil {
		return answer, err
	}
	output, err := run(ctx, call)
	if err != nil {
		return answer, err
	}
	return parse(output)
}
