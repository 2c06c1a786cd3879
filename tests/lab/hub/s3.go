package hub

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/switchyard-operators/switchyard/tests/lab/machine"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

const s3Identities = `{"identities": [{"name": "lab", "credentials": [{"accessKey": %q, "secretKey": %q}], "actions": ["Admin"]}]}`

// serveS3 becomes SeaweedFS. That puts sockets in /tmp, so it gets one of its own, which holds its objects too.
func serveS3(dir site.Dir) error {
	// The checkout may be below /tmp, so everything is opened first.
	program, programErr := os.Open(dir.Program(toolbox.SeaweedFS.Name))
	certificate, certificateErr := os.ReadFile(dir.Credential(site.Target, "s3.crt"))
	key, keyErr := os.ReadFile(dir.Credential(site.Target, "s3.key"))
	secret, secretErr := os.ReadFile(dir.S3SecretKey())
	if err := errors.Join(programErr, certificateErr, keyErr, secretErr); err != nil {
		return err
	}
	defer program.Close()

	return machine.OnOwnThread(func() error {
		if err := unix.Unshare(unix.CLONE_NEWNS); err != nil {
			return err
		}
		if err := unix.Mount("s3", "/tmp", "tmpfs", 0, "mode=0700"); err != nil {
			return err
		}
		err := errors.Join(os.Chdir("/tmp"), os.Mkdir("data", 0o700), os.WriteFile("tls.crt", certificate, 0o600), os.WriteFile("tls.key", key, 0o600),
			os.WriteFile("identities.json", fmt.Appendf(nil, s3Identities, site.S3AccessKeyID, secret), 0o600))
		if err != nil {
			return err
		}
		// Its inner parts stay on the hub's loopback, and the hub has no route out.
		return syscall.Exec(fmt.Sprintf("/proc/self/fd/%d", program.Fd()), []string{
			toolbox.SeaweedFS.Name, "-logtostderr", "server", "-dir=data", "-ip=127.0.0.1",
			"-master.telemetry=false", "-master.volumeSizeLimitMB=64", "-volume.max=64",
			"-s3", "-s3.ip.bind=" + site.Target.Address(), "-s3.port=" + site.S3Port, "-s3.port.iceberg=0", "-s3.iam=false",
			"-s3.config=identities.json", "-s3.cert.file=tls.crt", "-s3.key.file=tls.key",
		}, []string{"HOME=/tmp"})
	})
}
