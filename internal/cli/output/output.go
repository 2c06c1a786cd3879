// Package output prints a verb's result for people, or as JSON or YAML.
package output

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/switchyard-operators/switchyard/internal/cli/kube"
)

// Format is the value of --output. The empty one is text.
type Format string

// Bind gives a command the flag.
func (f *Format) Bind(command *cobra.Command) {
	command.Flags().VarP(f, "output", "o", "json or yaml, in place of text")
	kube.CompleteFlag(command, "output", cobra.FixedCompletions([]string{"json", "yaml"}, cobra.ShellCompDirectiveNoFileComp))
}

// Set implements pflag.Value.
func (f *Format) Set(value string) error {
	if value != "json" && value != "yaml" {
		return errors.New("must be json or yaml")
	}
	*f = Format(value)
	return nil
}

func (f *Format) String() string { return string(*f) }

// Type implements pflag.Value.
func (*Format) Type() string { return "format" }

// Print writes a result, whose String is its text. Several in a row make a valid stream.
func (f *Format) Print(out io.Writer, result fmt.Stringer) error {
	switch *f {
	case "json":
		return JSON(out, result)
	case "yaml":
		return YAML(out, result)
	default:
		_, err := fmt.Fprintln(out, Printable(result.String()))
		return err
	}
}

// JSON writes a value as one indented document.
func JSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// YAML writes a value as one document of a stream.
func YAML(out io.Writer, value any) error {
	text, err := yaml.Marshal(value)
	if err == nil {
		_, err = fmt.Fprintf(out, "---\n%s", text)
	}
	return err
}

// Remarks returns a function that prints a line on standard error, after a word such as "warning".
func Remarks(command *cobra.Command, word string) func(string) {
	return func(message string) { command.PrintErrln(word + ": " + Printable(message)) }
}

// Printable takes out what would steer a terminal. Messages quote routers, and routers print anything.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return -1
		case unicode.IsControl(r) && r != '\n' && r != '\t':
			return unicode.ReplacementChar
		default:
			return r
		}
	}, text)
}
