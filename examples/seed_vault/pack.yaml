format: 1
name: The Seed Vault
author: The ssz-lang project
licence: The same terms as ssz-lang
version: 1.0
entry: campaign.ssz
