package render

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/template"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// part is one field of a VRouterTemplate, ready to run.
type part struct {
	*template.Template
	owner, field string
}

func (p part) fault(err error) error {
	return fmt.Errorf("template %q: spec.%s: %w", p.owner, p.field, err)
}

func (p part) faultAt(line int, err error) error {
	return p.fault(&vyos.LineError{Line: line, Err: err})
}

// syntaxFault gives a parser's error the line of the template that printed the fault.
func (p part) syntaxFault(output template.Output, err error) error {
	if syntax, ok := errors.AsType[*vyos.LineError](err); ok {
		syntax.Line = output.SourceLine(syntax.Line)
	}
	return p.fault(err)
}

// step is a part, and the way in which its output joins a draft.
type step struct {
	part
	add func(*draft, part, template.Output) error
}

func compile(name string, spec v1.VRouterTemplateSpec) ([]step, error) {
	steps := []step{
		{part{owner: name, field: "config"}, (*draft).addBlock},
		{part{owner: name, field: "commands"}, (*draft).addCommands},
		{part{owner: name, field: "checks"}, (*draft).addChecks},
	}
	for i, text := range []string{spec.Config, spec.Commands, spec.Checks} {
		var err error
		if steps[i].Template, err = template.Parse(text); err != nil {
			return nil, steps[i].fault(err)
		}
	}
	return steps, nil
}

// draft is what the templates have printed for one target.
type draft struct {
	change vyos.Change
	checks vyos.Checks
	// origins tell where each command was printed. A command's Line counts in this list.
	origins []origin
}

type origin struct {
	part
	line int
}

// execute runs the templates for one target, on one budget.
func execute(steps []step, params template.Params) (*draft, error) {
	budget, d := template.NewBudget(), &draft{}
	for _, s := range steps {
		output, err := s.Execute(params, budget)
		if err != nil {
			return nil, s.fault(err)
		}
		if err := s.add(d, s.part, output); err != nil {
			return nil, err
		}
	}
	d.change.Block = d.change.Block.Folded()
	return d, d.change.Check()
}

func (d *draft) addBlock(p part, output template.Output) error {
	block, err := vyos.ParseBlock(output.Text)
	if err != nil {
		return p.syntaxFault(output, err)
	}
	d.change.Block = append(d.change.Block, block...)
	return p.checkSecrets(output, vyos.Change{Block: block})
}

func (d *draft) addCommands(p part, output template.Output) error {
	commands, err := vyos.ParseCommands(output.Text)
	if err != nil {
		return p.syntaxFault(output, err)
	}
	for _, command := range commands {
		d.origins = append(d.origins, origin{p, output.SourceLine(command.Line)})
		command.Line = len(d.origins)
		d.change.Commands = append(d.change.Commands, command)
	}
	return p.checkSecrets(output, vyos.Change{Commands: commands})
}

// addChecks goes line by line, so that the limit counts no duplicate and names the line that breaks it.
func (d *draft) addChecks(p part, output template.Output) error {
	for i, text := range strings.Split(output.Text, "\n") {
		line := output.SourceLine(i + 1)
		checks, err := vyos.ParseChecks(text)
		switch syntax, faulty := errors.AsType[*vyos.LineError](err); {
		case faulty && strings.Contains(text, vyos.SecretMarker):
			return p.faultAt(line, errors.New("a check cannot hold a secret"))
		case faulty:
			return p.faultAt(line, syntax.Err)
		case len(checks) == 0 || slices.Contains(d.checks, checks[0]):
		case len(d.checks) == vyos.MaxChecks:
			return p.faultAt(line, fmt.Errorf("the templates have more checks than the limit of %d", vyos.MaxChecks))
		default:
			d.checks = append(d.checks, checks[0])
		}
	}
	return nil
}

// checkSecrets keeps whoever can only write params from having a Secret of their choice put on a router.
func (p part) checkSecrets(output template.Output, printed vyos.Change) error {
	for _, key := range printed.Secrets() {
		if !output.Secrets[key] {
			return p.faultAt(output.LineOf(vyos.SecretMarker+key.String()+">"),
				fmt.Errorf("the placeholder for %s does not come from the function secret", key))
		}
	}
	return nil
}

// checkMergeable refuses what mode Merge cannot own.
func (d *draft) checkMergeable() error {
	_, err := d.change.Owned()
	if syntax, ok := errors.AsType[*vyos.LineError](err); ok && syntax.Line >= 1 && syntax.Line <= len(d.origins) {
		at := d.origins[syntax.Line-1]
		return at.faultAt(at.line, syntax.Err)
	}
	return err
}
