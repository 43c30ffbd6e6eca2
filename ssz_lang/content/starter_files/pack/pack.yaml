format: 1
name: "$title"
author: "$author"
licence: All rights reserved  # To let others share and change it, name a licence such as CC-BY-4.0.
version: 0.1
entry: campaign.ssz
