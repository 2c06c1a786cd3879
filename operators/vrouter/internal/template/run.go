package template

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"text/template"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// run is one execution of a template. It is the template's writer, and its methods are the guards.
type run struct {
	guards *guards
	budget *Budget
	depth  int

	text        strings.Builder
	sourceLines []int32
	// line is the line of the template that is printing.
	line int
	// lineHasWord is true once the last line of the output holds more than white space.
	lineHasWord bool

	// secrets are the keys that the template has asked for.
	secrets map[vyos.SecretKey]bool
	// ownKeeps are the offsets in text of the <keep> placeholders that the template spells out.
	ownKeeps map[int]bool
	// printsOwnKeeps is true if a <keep> in a printed value can only be one of the template's string constants.
	printsOwnKeeps bool
}

func newRun(guards *guards, params Params, budget *Budget) *run {
	return &run{
		guards: guards, budget: budget, sourceLines: []int32{1}, line: 1,
		secrets: map[vyos.SecretKey]bool{}, ownKeeps: map[int]bool{}, printsOwnKeeps: guards.quotesKeep && !holds(params, keepMarker),
	}
}

func (r *run) functions() template.FuncMap {
	bound := template.FuncMap{
		guardPrint: r.print, guardNeed: r.need, guardRange: r.beginRange,
		guardStep: r.step, guardEnter: r.enter, guardLeave: r.leave,
	}
	for name := range r.guards.called {
		if function, ok := functions()[name]; ok {
			bound[name] = func(args ...any) (any, error) { return r.call(name, function, args) }
		}
	}
	return bound
}

// Write collects the output, and notes which line of the template printed each line of it.
func (r *run) Write(text []byte) (int, error) {
	if len(text) == 0 {
		return 0, nil
	}
	line, literal := r.guards.textLines[&text[0]]
	if literal {
		r.line = line
	}
	if r.budget.output -= len(text); r.budget.output < 0 {
		return 0, errorAt(r.line, errTooMuchOutput)
	}
	if literal || r.printsOwnKeeps {
		r.vouchForKeeps(text)
	}
	for piece := range bytes.Lines(text) {
		if !r.lineHasWord {
			r.sourceLines[len(r.sourceLines)-1] = int32(r.line)
			r.lineHasWord = len(bytes.TrimSpace(piece)) > 0
		}
		if piece[len(piece)-1] == '\n' {
			if literal {
				r.line++
			}
			r.sourceLines, r.lineHasWord = append(r.sourceLines, int32(r.line)), false
		}
	}
	return r.text.Write(text)
}

func (r *run) fail(at int, err error) error {
	if err == nil {
		return nil
	}
	return errorAt(r.guards.sites[at].line, err)
}

// blame is fail for a fault of the site's value.
func (r *run) blame(at int, fault string) error {
	return r.fail(at, fmt.Errorf("%s %s", r.guards.sites[at].expression, fault))
}

func (r *run) need(at int, value any) (any, error) {
	if value == nil {
		return nil, r.blame(at, "is missing or null")
	}
	return value, nil
}

func (r *run) print(at int, value any) (string, error) {
	if _, err := r.need(at, value); err != nil {
		return "", err
	}
	size, err := r.budget.spendOn(value)
	if err != nil {
		return "", r.fail(at, err)
	}
	if size.holdsNull {
		return "", r.blame(at, "holds a missing or null value")
	}
	text, site := fmt.Sprint(value), r.guards.sites[at]
	if !site.raw && strings.ContainsAny(text, "\r\n") {
		return "", r.blame(at, "holds a line break, which would add lines to the configuration; pipe it through raw if that is meant")
	}
	r.line = site.line
	// The parsers take a lone carriage return for a line break too.
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), nil
}

// beginRange pays for sorting a map's keys, which happens even if the loop breaks at once.
func (r *run) beginRange(at int, value any) (any, error) {
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.Map:
		return value, r.fail(at, r.budget.spend(float64(v.Len()*2*callCost)))
	case reflect.String:
		if number, ok := value.(json.Number); ok {
			if count, err := number.Int64(); err == nil {
				return count, nil
			}
		}
		return nil, r.blame(at, "is not a list, a map or a whole number")
	default:
		return value, nil
	}
}

func (r *run) step(at int) (string, error) {
	return "", r.fail(at, r.budget.spend(float64(r.guards.sites[at].cost)))
}

func (r *run) enter(at int) (string, error) {
	if r.depth++; r.depth > maxDepth {
		return "", r.fail(at, fmt.Errorf("templates call each other deeper than the limit of %d", maxDepth))
	}
	return r.step(at)
}

func (r *run) leave(int) string {
	r.depth--
	return ""
}
