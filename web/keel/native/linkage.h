// Functions that JavaScript provides, and ones that it calls.
#pragma once

#define IMPORT(name) __attribute__((import_module("keel"), import_name(#name))) name
#define EXPORT(name) __attribute__((export_name(#name))) name
