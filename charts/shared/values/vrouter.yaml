
daemon:
  # What runs a VRouterDaemon that names no image: the operator's image, as target clusters can pull it. Empty is the image above.
  image: ""
  # For VRouterDaemons that name no pull policy. Empty is that of the image above.
  imagePullPolicy: ""
