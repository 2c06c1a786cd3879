package vyos

import (
	"regexp"
	"slices"
	"strings"
)

const (
	// maxSummary leaves room for an introduction within the 1 KiB that an Event may hold.
	maxSummary = 800
	mask       = "****"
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
	// quotedWord matches one word of a rejected line.
	quotedWord = regexp.MustCompile(`'[^']*'`)
	// rejectedLine matches what apply.sh prints before the router's reason.
	rejectedLine = regexp.MustCompile(`(?m)^(?:(?:(?:migrated )?config|commands) line \d+|dropped path|undoing): `)
)

// Summarize turns the script's output into a message. Of a long one it keeps the start, which holds the first
// fault, and the end, which holds the last line of a traceback.
func Summarize(log string) string {
	var lines []string
	for line := range strings.Lines(maskSecrets(strings.ToValidUTF8(log, "?"))) {
		if rejectedLine.MatchString(line) {
			line = unquoteWords(line)
		}
		if line = strings.Join(strings.Fields(line), " "); line != "" {
			lines = append(lines, line)
		}
	}
	summary := strings.Join(slices.Compact(lines), "; ")
	if len(summary) > maxSummary {
		summary = strings.ToValidUTF8(summary[:maxSummary/2]+" ... "+summary[len(summary)-maxSummary/2:], "")
	}
	return summary
}

// summarizeEach gives a message for each rejected line in the output of a dry run.
func summarizeEach(log string) []string {
	var messages []string
	starts := rejectedLine.FindAllStringIndex(log, -1)
	for i, start := range starts {
		end := len(log)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		messages = append(messages, Summarize(log[start[0]:end]))
	}
	return messages
}

// unquoteWords keeps only the quotes that a person would type.
func unquoteWords(line string) string {
	return quotedWord.ReplaceAllStringFunc(line, func(word string) string { return quote(word[1:len(word)-1], "'") })
}

// maskSecrets hides each secret wherever it occurs, since a validator may repeat a value without its path.
func maskSecrets(log string) string {
	var secrets []string
	for _, pattern := range []*regexp.Regexp{quotedSecret, bracketedSecret, lastBracketedSecret} {
		// Matches may overlap: in 'site-key' 'secret' 'x', the word that looks like a value is the real leaf.
		rest := log
		for match := pattern.FindStringSubmatchIndex(rest); match != nil; match = pattern.FindStringSubmatchIndex(rest) {
			secrets = append(secrets, rest[match[2]:match[3]])
			rest = rest[match[2]-1:]
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	for _, secret := range secrets {
		log = strings.ReplaceAll(log, secret, mask)
	}
	return log
}
