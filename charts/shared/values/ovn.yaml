
ovn:
  # For resources that name no OVN image. Empty keeps the operator's default.
  image: ""
  # For resources that name no pull policy. Empty keeps the operator's default.
  imagePullPolicy: ""
  # What uploads backups to S3: the operator's image, as target clusters can pull it. Empty is the image above.
  uploaderImage: ""
