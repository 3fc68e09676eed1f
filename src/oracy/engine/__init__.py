"""Whisper on ONNX Runtime: conversion, the model store, encoding and decoding."""
