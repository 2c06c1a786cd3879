package template

import (
	"errors"
	"regexp"
)

// keepMarker starts the placeholder for a value that the router has. Only a template's own text may ask for that.
const keepMarker = "<keep"

var (
	keepPlaceholder = regexp.MustCompile(keepMarker + `\b`)
	errForeignKeep  = errors.New("a <keep> placeholder must be spelled out in the template, and cannot come from params")
)

// vouchForKeeps notes where the placeholders of a text will stand once it is added to the output.
func (r *run) vouchForKeeps(text []byte) {
	for _, at := range keepPlaceholder.FindAllIndex(text, -1) {
		r.ownKeeps[r.text.Len()+at[0]] = true
	}
}

// checkKeeps reads the whole output, so that it also finds a placeholder that was put together from pieces.
func (r *run) checkKeeps(output Output) error {
	for _, at := range keepPlaceholder.FindAllStringIndex(output.Text, -1) {
		if !r.ownKeeps[at[0]] {
			return errorAt(output.lineAt(at[0]), errForeignKeep)
		}
	}
	return nil
}
