package vyos

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

const (
	mask = "****"
	// maxShownPath bounds a path in a message or a status.
	maxShownPath = 256
	// secretEndings are those of the names under which VyOS keeps secrets. paths.sh has the same.
	secretEndings = `password|passphrase|secret|key|community|token|md5|cak|cisco-authentication`
	// secretLeaf also matches a name that the router has masked, because a Secret's value occurs in it.
	secretLeaf = `[\w-]*(?:` + secretEndings + `|\*{4}[\w-]*)`
)

var (
	// quotedSecret finds a secret in a path whose words are quoted, as in a rejected line.
	quotedSecret = regexp.MustCompile(`'` + secretLeaf + `' '([^']+)'`)
	// secretName matches a quoted word that a secret follows.
	secretName = regexp.MustCompile(`^'` + secretLeaf + `'$`)
	// bracketedSecret finds a secret in a path between brackets, as in a failed commit.
	bracketedSecret = regexp.MustCompile(`\[[^\]\n]*? ` + secretLeaf + ` ([^\]\n]*[^\]\s])`)
	// lastBracketedSecret finds the same after the last name that fits, where a key ends as a secret's name does.
	lastBracketedSecret = regexp.MustCompile(`\[[^\]\n]* ` + secretLeaf + ` ([^\]\n]*[^\]\s])`)
)

// maskLog hides each secret wherever it occurs, since a validator may repeat a value without its path.
func maskLog(log string) string {
	var secrets []string
	for _, pattern := range []*regexp.Regexp{quotedSecret, bracketedSecret, lastBracketedSecret} {
		// Matches may overlap: in 'site-key' 'secret' 'x', the word that looks like a value is the real leaf.
		rest := log
		for match := pattern.FindStringSubmatchIndex(rest); match != nil; match = pattern.FindStringSubmatchIndex(rest) {
			secrets = append(secrets, rest[match[2]:match[3]])
			rest = rest[match[2]-1:]
		}
	}
	slices.SortFunc(secrets, longestFirst)
	for _, secret := range secrets {
		log = strings.ReplaceAll(log, secret, mask)
	}
	return log
}

// maskByName hides the change's secrets. Summarize finds them only beside their paths, which the router may not print.
func (c Change) maskByName(text string) string {
	var secrets []string
	collect := func(command Command) bool {
		for i, word := range command.Words[1:] {
			if word != "" && secretName.MatchString("'"+command.Words[i]+"'") {
				secrets = append(secrets, word)
			}
		}
		return true
	}
	c.Block.walk(nil, collect)
	for _, command := range c.Commands {
		collect(command)
	}
	slices.SortFunc(secrets, longestFirst)
	var pairs []string
	for _, secret := range secrets {
		pairs = append(pairs, secret, mask)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// ShowPath masks the secrets in a path of LastWords.
func ShowPath(path string) string { return showPath("'" + strings.ReplaceAll(path, " ", "' '") + "'") }

// showPath masks a secret by its place. Masking its text everywhere could garble the rest of the path.
func showPath(quoted string) string {
	previous := ""
	shown := unquoteWords(quotedWord.ReplaceAllStringFunc(quoted, func(word string) string {
		secret := secretName.MatchString(previous)
		if previous = word; secret {
			return "'" + mask + "'"
		}
		return word
	}))
	if len(shown) > maxShownPath {
		return strings.ToValidUTF8(shown[:maxShownPath], "") + "..."
	}
	return shown
}

// MaskResult hides the values that Fill has put in. The router masks them too, but may have lost its record of them.
func (c Change) MaskResult(result Result) Result {
	result.Output, result.Rejected, result.Diff = c.mask(result.Output), c.maskEach(result.Rejected), c.MaskDiff(result.Diff)
	return result
}

// MaskDiff is MaskResult for a diff, which may be nil.
func (c Change) MaskDiff(diff *Diff) *Diff {
	if diff == nil {
		return nil
	}
	return &Diff{Lines: c.maskEach(diff.Lines), Total: diff.Total, Digest: diff.Digest}
}

func (c Change) maskEach(texts []string) []string {
	var masked []string
	for _, text := range texts {
		masked = append(masked, c.mask(text))
	}
	return masked
}

func (c Change) mask(text string) string {
	for _, secret := range c.secrets {
		text = strings.ReplaceAll(text, secret, mask)
	}
	return text
}

// longestFirst keeps a secret that holds another from being masked in part.
func longestFirst(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
