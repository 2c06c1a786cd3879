package template

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// number is any number that a template can hold: from params, written in it, or computed.
type number struct {
	float   float64
	integer int64
	whole   bool
}

func toNumber(value any) (number, bool) {
	var float float64
	switch v := reflect.ValueOf(value); {
	case v.CanInt():
		return number{float: float64(v.Int()), integer: v.Int(), whole: true}, true
	case v.CanUint():
		float = float64(v.Uint())
	case v.CanFloat():
		float = v.Float()
	default:
		text, ok := value.(json.Number)
		if !ok {
			return number{}, false
		}
		if integer, err := text.Int64(); err == nil {
			return toNumber(integer)
		}
		float, _ = text.Float64() // Out of range gives an infinity, which still compares rightly.
	}
	return number{float: float, integer: int64(float), whole: float == math.Trunc(float) && math.Abs(float) < 1<<53}, true
}

// compare orders two numbers by value. A number from params also compares with a string, as its own text.
func compare(a, b any) (int, error) {
	x, xIsNumber := toNumber(a)
	y, yIsNumber := toNumber(b)
	textA, textB := reflect.ValueOf(a), reflect.ValueOf(b)
	switch {
	case xIsNumber && yIsNumber && x.whole && y.whole:
		return cmp.Compare(x.integer, y.integer), nil
	case xIsNumber && yIsNumber:
		return cmp.Compare(x.float, y.float), nil
	case textA.Kind() == reflect.String && textB.Kind() == reflect.String:
		return strings.Compare(textA.String(), textB.String()), nil
	}
	return 0, fmt.Errorf("cannot compare %s with %s", kindName(a), kindName(b))
}

func equal(a, b any) (bool, error) {
	order, err := compare(a, b)
	if err != nil && (a == nil || b == nil || reflect.TypeOf(a) == reflect.TypeOf(b)) {
		return reflect.DeepEqual(a, b), nil
	}
	return err == nil && order == 0, err
}

func eq(value, first any, others ...any) (bool, error) {
	for _, other := range append([]any{first}, others...) {
		if same, err := equal(value, other); same || err != nil {
			return same, err
		}
	}
	return false, nil
}

func ne(a, b any) (bool, error) {
	same, err := equal(a, b)
	return !same, err
}

func lt(a, b any) (bool, error) {
	order, err := compare(a, b)
	return order < 0, err
}

func le(a, b any) (bool, error) {
	order, err := compare(a, b)
	return order <= 0, err
}

func gt(a, b any) (bool, error) { return lt(b, a) }

func ge(a, b any) (bool, error) { return le(b, a) }

// has and without replace sprig's, to which a number from params differs from the same number in a template.
func has(wanted, list any) (bool, error) {
	items, err := itemsOf(list)
	return contains(items, wanted), err
}

func without(list any, unwanted ...any) ([]any, error) {
	items, err := itemsOf(list)
	return slices.DeleteFunc(items, func(item any) bool { return contains(unwanted, item) }), err
}

func contains(items []any, wanted any) bool {
	return slices.ContainsFunc(items, func(item any) bool {
		same, _ := equal(item, wanted) // Values that cannot be compared differ.
		return same
	})
}

func itemsOf(list any) ([]any, error) {
	v := reflect.ValueOf(list)
	if !v.IsValid() {
		return nil, nil
	}
	if v.Kind() != reflect.Slice {
		return nil, fmt.Errorf("want a list, got %s", kindName(list))
	}
	items := make([]any, v.Len())
	for i := range items {
		items[i] = v.Index(i).Interface()
	}
	return items, nil
}

var pointerVerb = regexp.MustCompile(`%[^a-zA-Z]*p`)

// printf formats a number from params by any verb. It fails where fmt would print a complaint such as %!d(string=a).
func printf(format string, args ...any) (string, error) {
	if pointerVerb.MatchString(strings.ReplaceAll(format, "%%", "")) {
		return "", errors.New("%p would print a different address every time")
	}
	complaintsInInput := strings.Contains(format, "%!") || strings.Contains(fmt.Sprint(args...), "%!")
	for i, arg := range args {
		if n, ok := arg.(json.Number); ok {
			args[i] = formattable(n)
		}
	}
	text := fmt.Sprintf(format, args...)
	if !complaintsInInput && strings.Contains(text, "%!") {
		return "", fmt.Errorf("the arguments do not fit the format %.100q", format)
	}
	return text, nil
}

type formattable json.Number

func (f formattable) Format(state fmt.State, verb rune) {
	var value any = string(f)
	switch n, _ := toNumber(json.Number(f)); {
	case strings.ContainsRune("bcdoOxXU", verb) && n.whole:
		value = n.integer
	case strings.ContainsRune("eEfFgG", verb):
		value = n.float
	}
	fmt.Fprintf(state, fmt.FormatString(state, verb), value)
}
