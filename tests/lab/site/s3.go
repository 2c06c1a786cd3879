package site

// The S3 server, which runs in the hub. Its certificate is from the target's CA.
const (
	S3AccessKeyID = "lab"
	S3Bucket      = "backups"
	// S3Secret names the Secret with its credentials and CA, in the demo's and the tests' namespaces.
	S3Secret = "s3"
	S3Port   = "8333"
)

// S3Address is where pods of both clusters reach the S3 server.
func S3Address() string { return Target.Address() + ":" + S3Port }

// S3SecretKey holds the secret access key.
func (d Dir) S3SecretKey() string { return d.Credential(Target, "s3.secret") }
