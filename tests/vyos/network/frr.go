package network

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"time"

	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

// FRRWanted exists from a boot's first BGP configuration on. The router's init then has to run FRR: as
// children of a commit its daemons would inherit its locks and its confinement.
const FRRWanted = "/run/vyos-double/frr-wanted"

const (
	speakerFile = "/run/vyos-double/frr-speaker"
	linesFile   = "/run/vyos-double/frr-lines"
	frrPatience = time.Minute
)

func followBGP(bgp *tree.Node) error {
	var old speaker
	if stored, err := os.ReadFile(speakerFile); !errors.Is(err, fs.ErrNotExist) {
		if err := errors.Join(err, json.Unmarshal(stored, &old)); err != nil {
			return err
		}
	}
	wanted := newSpeaker(bgp)
	lines := wanted.linesFrom(old)
	if lines == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), frrPatience)
	defer cancel()
	if err := errors.Join(startFRR(ctx), os.WriteFile(linesFile, []byte(lines), 0o600)); err != nil {
		return err
	}
	defer os.Remove(linesFile)
	if err := vtysh(ctx, "--inputfile", linesFile); err != nil {
		// FRR has taken some of the lines, so the next commit starts from nothing.
		return errors.Join(err, vtysh(ctx, "-c", "configure", "-c", "no router bgp"), os.RemoveAll(speakerFile))
	}
	stored, err := json.Marshal(wanted)
	return errors.Join(err, os.WriteFile(speakerFile, stored, 0o600))
}

func startFRR(ctx context.Context) error {
	if err := os.WriteFile(FRRWanted, nil, 0o644); err != nil {
		return err
	}
	for {
		err := vtysh(ctx, "-c", "show version")
		if err == nil || ctx.Err() != nil {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func vtysh(ctx context.Context, args ...string) error {
	if output, err := exec.CommandContext(ctx, "/usr/bin/vtysh", append([]string{"--daemon", "bgpd"}, args...)...).CombinedOutput(); err != nil {
		return fmt.Errorf("vtysh: %w: %s", err, output)
	}
	return nil
}
