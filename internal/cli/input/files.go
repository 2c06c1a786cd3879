// Package input reads the router resources in the files that a command line names.
package input

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/switchyard-operators/switchyard/internal/cli/manifest"
)

// Files are the values of --filename and --recursive.
type Files struct {
	paths     []string
	recursive bool
}

// Bind gives a command the flags.
func (f *Files) Bind(command *cobra.Command) {
	command.Flags().StringArrayVarP(&f.paths, "filename", "f", nil, "a YAML or JSON file, a folder of them, or - for standard input")
	command.Flags().BoolVarP(&f.recursive, "recursive", "R", false, "also read the folders in a folder")
}

// Read returns the objects in the files. A shell turns -f *.yaml into one flag and further arguments, so those count too.
func (f *Files) Read(command *cobra.Command, args []string) ([]manifest.Object, error) {
	if len(f.paths)+len(args) == 0 {
		return nil, errors.New("name the input with -f FILE, -f FOLDER or -f -")
	}
	reader := manifest.Reader{Stdin: command.InOrStdin(), Recursive: f.recursive}
	var objects []manifest.Object
	for _, path := range append(f.paths, args...) {
		found, err := reader.Read(path)
		if err != nil {
			return nil, err
		}
		objects = append(objects, found...)
	}
	if len(objects) == 0 {
		return nil, errors.New("the input holds no objects")
	}
	return objects, nil
}
