package template

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

const secretFunction = "secret"

var errComputesOnSecret = errors.New("it would work on a secret's placeholder, since the value is filled in only on the way to the router; " +
	"keep the finished value in the Secret")

func secret(name, key string) (string, error) {
	return vyos.SecretKey{Name: name, Key: key}.Placeholder()
}

// call is a template's call of a function. It notes the keys that secret is asked for, and guards their placeholders.
func (r *run) call(name string, function any, args []any) (any, error) {
	if len(r.secrets) > 0 {
		function = guardPlaceholders(plainName(name), function)
	}
	result, err := call(r.budget, name, function, args)
	if err == nil && name == secretFunction {
		r.secrets[vyos.SecretKey{Name: fmt.Sprint(args[0]), Key: fmt.Sprint(args[1])}] = true
	}
	return result, err
}

// guardPlaceholders lets a function see a placeholder only if its result is also right for the value.
func guardPlaceholders(name string, function any) func(...any) (any, error) {
	return func(args ...any) (any, error) {
		if name == "printf" {
			return printfWithPlaceholders(args)
		}
		for i, arg := range args {
			_, isText := arg.(string)
			if (!handsOn(name) || isText && readsText(name, i, len(args))) && holds(arg, vyos.SecretMarker) {
				return nil, errComputesOnSecret
			}
		}
		return invoke(function, args)
	}
}

// handsOn is true for the functions that move a text about, or put others around it.
func handsOn(name string) bool {
	switch name {
	case "quote", "squote", "cat", "print", "println", "toString", "toStrings", "join", "indent", "nindent",
		"list", "tuple", "append", "prepend", "rest", "initial", "reverse", "compact", "concat", "chunk", "slice", "len",
		"dict", "keys", "values", "pluck", "pick", "omit", "merge", "mergeOverwrite", "deepCopy",
		"kindIs", "kindOf", "typeIs", "typeIsLike", "typeOf":
		return true
	}
	return onlySelects(name)
}

// readsText is true where a function that otherwise hands on would measure a text or use it as a key.
func readsText(name string, position, count int) bool {
	switch name {
	case "len", "index", "get", "hasKey", "unset", "pluck", "pick", "omit":
		return true
	case "dict":
		return position%2 == 0
	case "set":
		return position == 1
	case "dig":
		return position < count-2
	}
	return false
}

// holds looks for a marker in all the texts of a value, whose size the caller has checked.
func holds(value any, marker string) bool {
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.String:
		return strings.Contains(v.String(), marker)
	case reflect.Slice:
		for i := range v.Len() {
			if holds(v.Index(i).Interface(), marker) {
				return true
			}
		}
	case reflect.Map:
		for entry := v.MapRange(); entry.Next(); {
			if holds(entry.Key().Interface(), marker) || holds(entry.Value().Interface(), marker) {
				return true
			}
		}
	default:
	}
	return false
}

func printfWithPlaceholders(args []any) (any, error) {
	altered := false
	args = slices.Clone(args)
	for i, arg := range args {
		if i > 0 && holds(arg, vyos.SecretMarker) {
			args[i] = verbatim{arg, &altered}
		}
	}
	text, err := invoke(printf, args)
	if altered {
		return nil, errComputesOnSecret
	}
	return text, err
}

// verbatim is an argument of printf that notices a verb which would cut, pad or encode it.
type verbatim struct {
	value   any
	altered *bool
}

func (v verbatim) Format(state fmt.State, verb rune) {
	format := fmt.FormatString(state, verb)
	if format != "%s" && format != "%v" && format != "%q" {
		*v.altered = true
	}
	fmt.Fprintf(state, format, v.value)
}
