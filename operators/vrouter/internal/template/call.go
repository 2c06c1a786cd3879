package template

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
)

// call runs a function for a template, once the budget has paid for reading its arguments and for what it may build.
func call(budget *Budget, name string, function any, args []any) (any, error) {
	read := 0.0
	for _, arg := range args {
		if _, text := arg.(string); name == "len" || onlySelects(name) && !text {
			continue
		}
		size, err := budget.spendOn(arg)
		if err != nil {
			return nil, err
		}
		if size.holdsNull && size.depth > 0 && joinsText(name) {
			return nil, errors.New("the list or map holds a missing or null value")
		}
		read += size.cost()
	}
	if err := budget.spend(estimate(plainName(name), args, read)); err != nil {
		return nil, err
	}
	return invoke(function, args)
}

// invoke calls a function as text/template would, but lets a number from params stand for an int, a float or a string.
func invoke(function any, args []any) (any, error) {
	f := reflect.ValueOf(function)
	fixed := f.Type().NumIn()
	if f.Type().IsVariadic() {
		fixed--
	}
	if len(args) < fixed || len(args) > fixed && !f.Type().IsVariadic() {
		return nil, fmt.Errorf("wrong number of arguments: want %d, got %d", fixed, len(args))
	}
	values := make([]reflect.Value, len(args))
	for i, arg := range args {
		want := f.Type().In(min(i, fixed))
		if i >= fixed {
			want = want.Elem()
		}
		var err error
		if values[i], err = convert(arg, want); err != nil {
			return nil, fmt.Errorf("argument %d: %w", i+1, err)
		}
	}
	results := f.Call(values)
	if err, failed := results[len(results)-1].Interface().(error); failed {
		return nil, err
	}
	return results[0].Interface(), nil
}

func convert(arg any, want reflect.Type) (reflect.Value, error) {
	if arg == nil {
		return reflect.Zero(want), nil
	}
	value, zero := reflect.ValueOf(arg), reflect.Zero(want)
	if value.Type().AssignableTo(want) {
		return value, nil
	}
	if n, ok := toNumber(arg); ok {
		switch {
		case zero.Kind() == reflect.String:
			return reflect.ValueOf(fmt.Sprint(arg)), nil
		case zero.CanInt() && n.whole:
			return reflect.ValueOf(n.integer).Convert(want), nil
		case zero.CanFloat():
			return reflect.ValueOf(n.float).Convert(want), nil
		}
	}
	return reflect.Value{}, fmt.Errorf("want %s, got %s", kindName(zero.Interface()), kindName(arg))
}

// kindName describes a value without showing it.
func kindName(value any) string {
	if _, ok := value.(json.Number); ok {
		return "a number"
	}
	switch v := reflect.ValueOf(value); {
	case !v.IsValid():
		return "a missing or null value"
	case v.CanInt(), v.CanUint():
		return "a whole number"
	case v.CanFloat():
		return "a number"
	case v.Kind() == reflect.Slice:
		return "a list"
	default:
		return "a " + v.Kind().String()
	}
}
