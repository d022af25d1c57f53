package handlers

func (s *Service) mountSymmetry() {}
