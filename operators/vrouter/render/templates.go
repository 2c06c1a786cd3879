package render

import (
	"errors"
	"fmt"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/template"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// compiled is a VRouterTemplate that is ready to run.
type compiled struct {
	name             string
	config, commands *template.Template
}

func compile(name string, spec v1.VRouterTemplateSpec) (t compiled, err error) {
	t.name = name
	if t.config, err = template.Parse(spec.Config); err != nil {
		return t, t.fault("config", err)
	}
	if t.commands, err = template.Parse(spec.Commands); err != nil {
		return t, t.fault("commands", err)
	}
	return t, nil
}

func (t compiled) fault(part string, err error) error {
	return fmt.Errorf("template %q: spec.%s: %w", t.name, part, err)
}

// execute runs the templates for one target, on one budget.
func execute(templates []compiled, params template.Params) (vyos.Change, error) {
	budget := template.NewBudget()
	var change vyos.Change
	for _, t := range templates {
		block, err := executePart(t.config, params, budget, vyos.ParseBlock)
		if err != nil {
			return vyos.Change{}, t.fault("config", err)
		}
		commands, err := executePart(t.commands, params, budget, vyos.ParseCommands)
		if err != nil {
			return vyos.Change{}, t.fault("commands", err)
		}
		change.Block = append(change.Block, block...)
		change.Commands = append(change.Commands, commands...)
	}
	change.Block = vyos.Merge(change.Block)
	return change, change.Check()
}

// executePart parses what a template prints. A syntax error gets the line of the template that printed the fault.
func executePart[T any](t *template.Template, params template.Params, budget *template.Budget, parse func(string) (T, error)) (parsed T, err error) {
	output, err := t.Execute(params, budget)
	if err != nil {
		return parsed, err
	}
	parsed, err = parse(output.Text)
	if syntax, ok := errors.AsType[*vyos.SyntaxError](err); ok {
		syntax.Line = output.SourceLine(syntax.Line)
	}
	return parsed, err
}
