package template

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// Work is counted rather than timed, so that a render passes or fails alike on every machine.
// A unit is about one byte handled.
const (
	workLimit = 96 << 20
	// stepCost is the price of evaluating one node of a template.
	stepCost = 32
	// callCost is the price of calling a function.
	callCost = 4 * stepCost
	// itemCost is the price of one item of a list or map.
	itemCost = 16
	// maxDepth bounds the nesting of a value and of calls between templates. It also stops a value that holds itself.
	maxDepth = 64
)

// ErrTooMuchWork reports a template that loops or grows past what any configuration needs.
var ErrTooMuchWork = errors.New("the template ran into the limit on work: it loops or grows too much")

var (
	errTooMuchOutput = fmt.Errorf("the output is larger than the limit of %d KiB", maxOutput>>10)
	errTooDeep       = fmt.Errorf("a value is nested deeper than the limit of %d, or holds itself", maxDepth)
)

// maxOutput leaves room for the blank lines and remarks that parsing drops.
const maxOutput = 2 * vyos.MaxSize

// Budget is the work and output that the templates of one render may still use.
type Budget struct{ work, output int }

// NewBudget returns the allowance of one render.
func NewBudget() *Budget { return &Budget{work: workLimit, output: maxOutput} }

// spend takes a float, because estimates are products that would overflow an int.
func (b *Budget) spend(work float64) error {
	if work > float64(b.work) {
		return ErrTooMuchWork
	}
	b.work -= int(max(work, 0))
	return nil
}

// spendOn pays for reading all of a value.
func (b *Budget) spendOn(value any) (size, error) {
	s, err := measure(value)
	if err != nil {
		return s, err
	}
	return s, b.spend(s.cost())
}

// size is what a walk over a value found. A part that the value holds twice counts twice.
type size struct {
	bytes, items, depth int
	holdsNull           bool
}

func (s size) cost() float64 { return float64(s.bytes + s.items*itemCost) }

func measure(value any) (size, error) {
	var s size
	err := s.add(value, 0)
	return s, err
}

func (s *size) add(value any, depth int) error {
	s.items, s.depth = s.items+1, max(s.depth, depth)
	switch {
	case depth > maxDepth:
		return errTooDeep
	case s.cost() > workLimit:
		return ErrTooMuchWork
	}
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.Invalid:
		s.holdsNull = true
	case reflect.String:
		s.bytes += v.Len()
	case reflect.Slice:
		for i := range v.Len() {
			if err := s.add(v.Index(i).Interface(), depth+1); err != nil {
				return err
			}
		}
	case reflect.Map:
		for entry := v.MapRange(); entry.Next(); {
			s.bytes, s.items = s.bytes+entry.Key().Len(), s.items+1
			if err := s.add(entry.Value().Interface(), depth+1); err != nil {
				return err
			}
		}
	default:
	}
	return nil
}
