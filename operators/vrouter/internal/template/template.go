// Package template runs Go templates that are not trusted: with the same result every time, within a budget of work,
// and without ever printing a missing value or an unasked-for line break.
package template

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/template"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

const (
	rootName = "template"
	// maxVariables is a limit because text/template looks variables up one by one.
	maxVariables = 1000
)

// Template is a parsed template. It may be executed any number of times, also at once.
type Template struct {
	parsed *template.Template
	guards *guards
}

// Parse checks a template's syntax and functions. Its errors name the line.
func Parse(text string) (*Template, error) {
	if len(text) > vyos.MaxSize {
		return nil, fmt.Errorf("the template holds %d bytes, more than the limit of %d KiB", len(text), vyos.MaxSize>>10)
	}
	if strings.Count(text, ":=") > maxVariables {
		return nil, fmt.Errorf("the template declares more variables than the limit of %d", maxVariables)
	}
	text = vyos.CleanText(text)
	parsed, err := template.New(rootName).Funcs(functions()).Parse(text)
	if err != nil {
		return nil, tidy(err)
	}
	guards, err := addGuards(parsed, text)
	if err != nil {
		return nil, err
	}
	return &Template{parsed: parsed, guards: guards}, nil
}

// Execute runs the template on its own copy of the params. Its errors name the line.
func (t *Template) Execute(params Params, budget *Budget) (Output, error) {
	if t.guards.printsNothing() {
		return Output{}, nil
	}
	r := newRun(t.guards, params, budget)
	bound, err := t.parsed.Clone()
	if err != nil {
		return Output{}, err
	}
	if err := bound.Funcs(r.functions()).Execute(r, clone(map[string]any(params))); err != nil {
		return Output{}, tidy(err)
	}
	output := Output{Text: r.text.String(), Secrets: r.secrets, sourceLines: r.sourceLines}
	return output, r.checkKeeps(output)
}

func errorAt(line int, err error) error { return &vyos.LineError{Line: line, Err: err} }

// errorPrefix matches how text/template introduces an error: the line, and the expression if it is executing one.
var errorPrefix = regexp.MustCompile(`^template: ` + rootName + `:(\d+)(?::\d+)?: (?:executing ".*?" at <(.*?)>: )?(?:error calling )?`)

// tidy rewords an error of text/template, whose own wording would show the guards.
func tidy(err error) error {
	if own, ok := errors.AsType[*vyos.LineError](err); ok {
		return own
	}
	match := errorPrefix.FindStringSubmatch(err.Error())
	if match == nil {
		return err
	}
	line, _ := strconv.Atoi(match[1]) // The pattern admits only digits.
	expression, message := match[2], err.Error()[len(match[0]):]
	switch {
	case errors.Is(err, ErrTooMuchWork):
		return errorAt(line, ErrTooMuchWork)
	case strings.HasPrefix(expression, ".") || strings.HasPrefix(expression, "$"):
		message = expression + ": " + message
	}
	return errorAt(line, fmt.Errorf("%.500s", message))
}
